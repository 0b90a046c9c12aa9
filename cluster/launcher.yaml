# Virtual machines on AWS: ray up cluster/launcher.yaml
# Push the image to your registry and name it below. Create two instance profiles with access to the bucket; the head's
# role also needs EC2 access, and iam:PassRole for the workers' role. Without a profile, a worker has no credentials.
cluster_name: slotwise
auth_mode: token
max_workers: 4
idle_timeout_minutes: 5

provider:
  type: aws
  region: us-east-1
  use_internal_ips: true
  cache_stopped_nodes: false

auth:
  ssh_user: ubuntu

docker:
  image: slotwise:0.2.0
  container_name: slotwise
  run_options:
    - --env SLOTWISE_STORAGE=s3://your-bucket/slotwise
    - --env MLFLOW_TRACKING_URI=http://your-mlflow:5000
  head_run_options:
    - --env RAY_ADDRESS=auto

head_node_type: head
available_node_types:
  head:
    resources: {CPU: 4}
    node_config:
      InstanceType: m7i.2xlarge
      IamInstanceProfile: {Name: slotwise-head}
      BlockDeviceMappings:
        - {DeviceName: /dev/sda1, Ebs: {VolumeSize: 500}}
  gpu:
    min_workers: 0
    max_workers: 4
    resources: {CPU: 8, GPU: 1}
    node_config:
      InstanceType: g6.2xlarge
      IamInstanceProfile: {Name: slotwise-worker}
      BlockDeviceMappings:
        - {DeviceName: /dev/sda1, Ebs: {VolumeSize: 200}}

setup_commands: []
head_setup_commands: []
head_start_ray_commands:
  - ray stop
  - ray start --head --port=6379 --disable-usage-stats --autoscaling-config=~/ray_bootstrap_config.yaml
worker_start_ray_commands:
  - ray stop
  - ray start --address=$RAY_HEAD_IP:6379 --disable-usage-stats
