# One training job on an ephemeral cluster. A retry resumes from the checkpoint in SLOTWISE_STORAGE.
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: slotwise-train
spec:
  entrypoint: slotwise train /data/shop-dialogues --name shop --workers 2 --gpus
  backoffLimit: 2
  shutdownAfterJobFinishes: true
  ttlSecondsAfterFinished: 300
  rayClusterSpec:
    rayVersion: "2.61.0"
    authOptions: {mode: token}
    enableInTreeAutoscaling: true
    headGroupSpec:
      rayStartParams: {num-cpus: "0"}
      template:
        metadata: &labelled
          labels: {slotwise/client: "true"}
        spec:
          volumes:
            - name: data
              persistentVolumeClaim: {claimName: slotwise-data}
          containers:
            - name: ray-head
              volumeMounts:
                - {name: data, mountPath: /data}
              resources:
                limits: {cpu: "4", memory: 16Gi}
              <<: &slotwise
                image: slotwise:0.2.0
                envFrom:
                  - configMapRef: {name: slotwise}
                  - secretRef: {name: slotwise-s3}
                  - secretRef: {name: slotwise-mlflow}
    workerGroupSpecs:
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
                <<: *slotwise
                resources:
                  limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
