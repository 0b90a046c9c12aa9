"""The gRPC gateway and the Ray Serve deployments behind it."""
