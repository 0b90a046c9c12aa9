# A head, CPU workers and a GPU group that scales up from zero. Apply mlflow.yaml first.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: slotwise
spec:
  rayVersion: "2.61.0"
  authOptions:
    mode: token  # KubeRay creates the token, and stores it in a Secret
  enableInTreeAutoscaling: true
  autoscalerOptions:
    idleTimeoutSeconds: 300
  headGroupSpec:
    rayStartParams:
      num-cpus: "0"  # the driver runs here; tasks and actors run on workers
    template:
      metadata: &labelled
        labels: {slotwise/client: "true"}
      spec:
        containers:
          - name: ray-head
            image: &image slotwise:0.2.0
            envFrom: &settings
              - configMapRef: {name: slotwise}
              - secretRef: {name: slotwise-s3}
              - secretRef: {name: slotwise-mlflow}
            resources:
              requests: {cpu: "4", memory: 16Gi}
              limits: {cpu: "4", memory: 16Gi}
            volumeMounts:
              - {name: data, mountPath: /data}  # only the node that runs the command needs the datasets
        volumes:
          - name: data
            persistentVolumeClaim: {claimName: slotwise-data}
  workerGroupSpecs:
    - groupName: cpu
      replicas: 1
      minReplicas: 1
      maxReplicas: 8
      rayStartParams: {}
      template:
        metadata: *labelled
        spec:
          containers:
            - name: ray-worker
              image: *image
              envFrom: *settings
              resources:
                requests: {cpu: "8", memory: 16Gi}
                limits: {cpu: "8", memory: 16Gi}
    - groupName: gpu
      replicas: 0
      minReplicas: 0
      maxReplicas: 4
      rayStartParams: {}
      template:
        metadata: *labelled
        spec:
          tolerations:
            - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
          containers:
            - name: ray-worker
              image: *image
              envFrom: *settings
              resources:
                requests: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
