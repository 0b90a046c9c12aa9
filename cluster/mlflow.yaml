# MLflow on PostgreSQL, and an S3 store for its artifacts and for Slotwise's features and checkpoints.
# README.md has the commands that make the Secrets.
apiVersion: v1
kind: ConfigMap
metadata: {name: slotwise}
data:
  MLFLOW_TRACKING_URI: http://mlflow:5000
  SLOTWISE_STORAGE: s3://slotwise/storage?endpoint_override=s3:8333&scheme=http&region=us-east-1
  AWS_EC2_METADATA_DISABLED: "true"
---
apiVersion: v1
kind: ConfigMap
metadata: {name: mlflow-auth}
data:
  auth.ini: |
    [mlflow]
    default_permission = READ
    database_uri = postgresql+psycopg2://mlflow@postgres/mlflow
    auth_cache_ttl_seconds = 60
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: postgres}
spec:
  serviceName: postgres
  selector:
    matchLabels: &labels {app: postgres, slotwise/store: "true"}
  template:
    metadata: {labels: *labels}
    spec:
      containers:
        - name: postgres
          image: postgres:17
          envFrom:
            - secretRef: {name: slotwise-postgres}
          env:
            - {name: POSTGRES_USER, value: mlflow}
            - {name: PGDATA, value: /data/postgres}
          readinessProbe:
            exec: {command: [pg_isready, -U, mlflow]}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: s3}
spec:
  serviceName: s3
  selector:
    matchLabels: &labels {app: s3, slotwise/store: "true"}
  template:
    metadata: {labels: *labels}
    spec:
      containers:
        - name: seaweedfs
          image: chrislusf/seaweedfs:4.00
          args: [server, -dir=/data, -s3, -volume.max=0]
          envFrom:
            - secretRef: {name: slotwise-s3}  # becomes its only identity
          readinessProbe:
            tcpSocket: {port: 8333}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 250Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: mlflow}
spec:
  selector:
    matchLabels: &labels {app: mlflow, slotwise/store: "true", slotwise/client: "true"}
  template:
    metadata: {labels: *labels}
    spec:
      enableServiceLinks: false  # they would set MLFLOW_PORT
      volumes:
        - name: auth
          configMap: {name: mlflow-auth}
      initContainers:
        - name: bucket
          <<: &slotwise
            image: slotwise:0.2.0
            envFrom:
              - secretRef: {name: slotwise-s3}
            env:
              - {name: AWS_ENDPOINT_URL, value: "http://s3:8333"}
              - name: PGPASSWORD
                valueFrom:
                  secretKeyRef: {name: slotwise-postgres, key: POSTGRES_PASSWORD}
              - name: MLFLOW_AUTH_ADMIN_USERNAME
                valueFrom:
                  secretKeyRef: {name: slotwise-mlflow, key: MLFLOW_TRACKING_USERNAME}
              - name: MLFLOW_AUTH_ADMIN_PASSWORD
                valueFrom:
                  secretKeyRef: {name: slotwise-mlflow, key: MLFLOW_TRACKING_PASSWORD}
              - name: MLFLOW_FLASK_SERVER_SECRET_KEY
                valueFrom:
                  secretKeyRef: {name: slotwise-mlflow-server, key: MLFLOW_FLASK_SERVER_SECRET_KEY}
              - {name: MLFLOW_AUTH_CONFIG_PATH, value: /auth/auth.ini}
            volumeMounts:
              - {name: auth, mountPath: /auth, readOnly: true}
          command:
            - python
            - -c
            - |
              import boto3
              s3 = boto3.client("s3")
              if all(bucket["Name"] != "slotwise" for bucket in s3.list_buckets().get("Buckets", [])):
                  s3.create_bucket(Bucket="slotwise")
      containers:
        - name: mlflow
          <<: *slotwise
          command:
            - mlflow
            - server
            - --app-name=basic-auth
            - --host=0.0.0.0
            - --port=5000
            - --backend-store-uri=postgresql+psycopg2://mlflow@postgres/mlflow
            - --artifacts-destination=s3://slotwise/artifacts
            - --allowed-hosts=mlflow:5000,localhost:*,127.0.0.1:*
          readinessProbe:
            tcpSocket: {port: 5000}
          resources:
            requests: {cpu: "1", memory: 4Gi}
---
apiVersion: v1
kind: Service
metadata: {name: postgres}
spec: {selector: {app: postgres}, ports: [{port: 5432}]}
---
apiVersion: v1
kind: Service
metadata: {name: s3}
spec: {selector: {app: s3}, ports: [{port: 8333}]}
---
apiVersion: v1
kind: Service
metadata: {name: mlflow}
spec: {selector: {app: mlflow}, ports: [{port: 5000}]}
---
# Only Slotwise's pods may reach the stores, which speak no TLS.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: slotwise-stores}
spec:
  podSelector:
    matchLabels: {slotwise/store: "true"}
  ingress:
    - from:
        - podSelector:
            matchLabels: {slotwise/client: "true"}
      ports: [{port: 5000}, {port: 5432}, {port: 6379}, {port: 8333}]
