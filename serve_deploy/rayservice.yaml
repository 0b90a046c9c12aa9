# Two gateways behind a Service, and workers that grow with the load. Apply ../cluster/mlflow.yaml first, and:
#   kubectl create secret generic slotwise-token --from-literal=SLOTWISE_TOKEN=$(openssl rand -hex 32)
#   kubectl create secret tls slotwise-tls --cert=cert.pem --key=key.pem
#   kubectl create secret generic slotwise-redis --from-literal=REDIS_PASSWORD=$(openssl rand -hex 24)
apiVersion: ray.io/v1
kind: RayService
metadata:
  name: slotwise-serve
spec:
  # KubeRay points this Service at the active cluster only, and never at an upgrade's pending one.
  serveService:
    metadata: {name: slotwise-gateway}
    spec:
      clusterIP: None  # its name resolves to the ready workers, and Slotwise's clients use those that listen
      ports:
        - {name: serve, port: 9443, appProtocol: grpc}
  excludeHeadPodFromServeSvc: true
  serveConfigV2: |
    applications:
      - name: slotwise
        import_path: slotwise.serving.application:build
        route_prefix: null
        args:
          model: models:/shop@champion
          host: 0.0.0.0
          port: 9443
          http_port: 8443
          tls_cert: /tls/tls.crt
          tls_key: /tls/tls.key
          metrics_port: 9464
          gateways: 2
          gateway_resource: gateway
          replica_cpus: 1
          max_replicas: 8
        runtime_env:
          env_vars: {RAY_SERVE_THROUGHPUT_OPTIMIZED: "1", RAY_SERVE_ENABLE_DIRECT_INGRESS: "0",
                     RAY_SERVE_REQUEST_PATH_LOG_BUFFER_SIZE: "1",
                     RAY_SERVE_REPLICA_GRPC_MAX_MESSAGE_LENGTH: "1073741824", GOMP_SPINCOUNT: "3000"}
  rayClusterConfig:
    rayVersion: "2.61.0"
    authOptions: {mode: token}
    enableInTreeAutoscaling: true
    gcsFaultToleranceOptions:  # workers keep serving while the head restarts
      redisAddress: slotwise-redis:6379
      redisPassword:
        valueFrom:
          secretKeyRef: {name: slotwise-redis, key: REDIS_PASSWORD}
    headGroupSpec:
      rayStartParams: {num-cpus: "0"}
      template:
        metadata: &labeled
          labels: {slotwise/client: "true"}
        spec:
          containers:
            - name: ray-head
              resources:
                limits: {cpu: "2", memory: 8Gi}
              <<: &slotwise
                image: slotwise:0.2.0
                envFrom:
                  - configMapRef: {name: slotwise}
                  - secretRef: {name: slotwise-mlflow}
    workerGroupSpecs:
      - groupName: gateway
        replicas: 2
        minReplicas: 2
        maxReplicas: 2
        rayStartParams:
          num-cpus: "0"
          resources: '"{\"gateway\": 1}"'
        template:
          metadata:
            labels: {slotwise/client: "true", slotwise/gateway: "true"}
          spec:
            terminationGracePeriodSeconds: 60
            affinity:
              podAntiAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                  - weight: 100
                    podAffinityTerm:
                      topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {slotwise/gateway: "true"}
            volumes:
              - name: tls
                secret: {secretName: slotwise-tls}
            containers:
              - name: ray-worker
                <<: *slotwise
                env:
                  - name: SLOTWISE_TOKEN
                    valueFrom:
                      secretKeyRef: {name: slotwise-token, key: SLOTWISE_TOKEN}
                volumeMounts:
                  - {name: tls, mountPath: /tls, readOnly: true}
                ports:
                  - {name: grpc, containerPort: 9443}
                  - {name: https, containerPort: 8443}
                  - {name: turn-metrics, containerPort: 9464}
                readinessProbe:  # ready while every deployment responds to this gateway
                  httpGet: {path: /healthz, port: 8443, scheme: HTTPS}
                  periodSeconds: 2
                  failureThreshold: 5
                resources:
                  limits: {cpu: "2", memory: 4Gi}
      - groupName: models
        replicas: 1
        minReplicas: 1
        maxReplicas: 10
        rayStartParams: {}
        template:
          metadata: *labeled
          spec:
            containers:
              - name: ray-worker
                <<: *slotwise
                readinessProbe:  # KubeRay's default also asks Serve's proxy, which is never ready without a route
                  httpGet: {path: /api/local_raylet_healthz, port: 52365}
                  timeoutSeconds: 2
                resources:
                  limits: {cpu: "8", memory: 16Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: slotwise-gateway}
spec:
  minAvailable: 1
  selector:
    matchLabels: {slotwise/gateway: "true"}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: slotwise-redis}
spec:
  serviceName: slotwise-redis
  selector:
    matchLabels: &labels {app: slotwise-redis, slotwise/store: "true"}
  template:
    metadata: {labels: *labels}
    spec:
      containers:
        - name: redis
          image: redis:8
          args: [--appendonly, "yes", --requirepass, $(REDIS_PASSWORD)]
          envFrom:
            - secretRef: {name: slotwise-redis}
          readinessProbe:
            tcpSocket: {port: 6379}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: slotwise-redis}
spec: {selector: {app: slotwise-redis}, ports: [{port: 6379}]}
