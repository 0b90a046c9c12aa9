# One image for Ray's nodes and the MLflow server. From the repository's root:
#   docker build -f cluster/Dockerfile -t slotwise:0.2.0 .
# PyTorch's wheels include CUDA, so a GPU node needs only NVIDIA's driver and device plugin.
FROM python:3.14-slim

# KubeRay's probes call wget, and Ray's launcher calls ssh and rsync.
RUN apt-get update && apt-get install -y --no-install-recommends wget openssh-client rsync \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY tune_configs /src/tune_configs
COPY trackers /src/trackers
RUN pip install --no-cache-dir uv \
    && uv pip install --system --no-cache --compile-bytecode --constraint /src/constraints.txt "/src[cluster]" && rm -r /src

# `ray start` and `mlflow server` run without Slotwise's entry point, which would set these.
ENV RAY_USAGE_STATS_ENABLED=0 MLFLOW_DISABLE_TELEMETRY=true HF_HUB_DISABLE_TELEMETRY=1 \
    NVIDIA_DRIVER_CAPABILITIES=compute,utility

RUN useradd --create-home --uid 1000 slotwise
USER 1000
WORKDIR /home/slotwise
# With this file, Ray's head does not probe cloud metadata addresses.
RUN echo '{}' > ray_bootstrap_config.yaml
