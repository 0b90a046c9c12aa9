# serve deploy serve_deploy/serve.yaml
# The nodes need MLFLOW_TRACKING_URI in their environment and, for any host but loopback, SLOTWISE_TOKEN.
proxy_location: Disabled  # the gateway is the only entry point
applications:
  - name: slotwise
    import_path: slotwise.serving.application:build
    route_prefix: null
    args:  # and any setting of `slotwise serve`
      model: models:/shop@champion
      host: 127.0.0.1
      port: 9000
    runtime_env:
      env_vars:  # Serve reads these before it imports Slotwise
        RAY_SERVE_THROUGHPUT_OPTIMIZED: "1"
        RAY_SERVE_REQUEST_PATH_LOG_BUFFER_SIZE: "1"
        RAY_SERVE_ENABLE_DIRECT_INGRESS: "0"
        RAY_SERVE_REPLICA_GRPC_MAX_MESSAGE_LENGTH: "1073741824"
        GOMP_SPINCOUNT: "3000"
