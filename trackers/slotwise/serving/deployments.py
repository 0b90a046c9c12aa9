"""One version as a Ray Serve application: the encoder, the image classifier, and a deployment for each slot."""

import re
from typing import Any

import numpy as np
import ray
from ray import serve

from slotwise.dialogue.ontology import Ontology
from slotwise.models.bundle import BACKBONE, CONCEPTS, MODEL, WORDS, Bundle
from slotwise.runtime import ray_compat
from slotwise.runtime.resources import count_threads_per_process, get_cluster_capacity
from slotwise.runtime.session import check_raylet, summarize_ray_error
from slotwise.serving.replicas import EncoderReplica, SlotReplica, VisionReplica
from slotwise.serving.rollout import DeployedVersion
from slotwise.serving.settings import ServeSettings
from slotwise.serving.worker_setup import block_unused_imports

ENCODER_DEPLOYMENT, VISION_DEPLOYMENT = "encoder", "vision"
MAX_DEFAULT_REPLICAS = 8
MAX_ENCODER_THREADS = 2
# Gateways limit their own concurrent calls. A low limit here would queue pings and cheap turns behind expensive ones.
MAX_ONGOING_REQUESTS = 1000
LIGHT_ACTOR_OPTIONS = {"runtime_env": ray_compat.build_setup_hook_environment(block_unused_imports)}
LIFECYCLE_OPTIONS = {
    "health_check_period_s": 1,  # a dead replica is replaced at the next check
    "graceful_shutdown_wait_loop_s": 0.1,
    "graceful_shutdown_timeout_s": 30,
    "max_constructor_retry_count": 3,
    "logging_config": {"enable_access_log": False},
}


def describe_version(
    application: str, model: str, version: str, bundle: Bundle, settings: ServeSettings
) -> DeployedVersion:
    return DeployedVersion(
        application=application,
        model=model,
        version=version,
        kind=bundle.kind,
        model_id=bundle.model_id,
        ontology_json=bundle.ontology.model_dump_json(),
        classifies_images=bundle.classifies_images,
        slot_deployments=list(_partition_slots(bundle.ontology, settings.slot_deployments)),
    )


def _partition_slots(ontology: Ontology, max_deployments: int) -> dict[str, range]:
    """Returns the slot indices of each slot deployment, by its name."""
    if not max_deployments:
        return {}
    names, partition = list(ontology.slots), {}
    for indices in np.array_split(np.arange(len(names)), min(max_deployments, len(names))):
        first, last = indices.item(0), indices.item(-1)
        slot_name = re.sub(r"[^A-Za-z0-9]+", "_", names[first])
        partition[f"slot-{first}-{slot_name}" if first == last else f"slots-{first}-{last}"] = range(first, last + 1)
    return partition


def build_model_application(bundle: Bundle, settings: ServeSettings) -> tuple[serve.Application, list[ray.ObjectRef]]:
    """Also returns the references to the replicas' weights, which the caller must hold while the application runs."""
    slot_ranges = _partition_slots(bundle.ontology, settings.slot_deployments)
    cpu_count, gpu_count = get_cluster_capacity()
    max_replicas = settings.max_replicas or max(2, settings.min_replicas, min(cpu_count, MAX_DEFAULT_REPLICAS))
    # Two versions must fit at `max_replicas`, or Serve would wait for resources indefinitely.
    max_replica_count = max_replicas * (len(slot_ranges) + 2)
    replica_cpus = settings.replica_cpus or min(1.0, max(0.001, round(0.45 * cpu_count / max_replica_count, 3)))
    autoscaling_config = {
        "min_replicas": settings.min_replicas,
        "max_replicas": max_replicas,
        "target_ongoing_requests": settings.target_load,
        "upscale_delay_s": settings.upscale_seconds,
        "downscale_delay_s": settings.downscale_seconds,
        "look_back_period_s": max(2.0, settings.upscale_seconds),
        "metrics_interval_s": max(0.5, settings.upscale_seconds / 4),
    }
    references = []

    def bind_deployment(
        replica_class: type, name: str, replica_bundle: Bundle, *arguments: Any, **actor_options: Any
    ) -> serve.Application:
        deployment = serve.deployment(
            replica_class,
            name=name,
            autoscaling_config=autoscaling_config,
            max_ongoing_requests=MAX_ONGOING_REQUESTS,
            ray_actor_options={"num_cpus": replica_cpus} | actor_options,
            **LIFECYCLE_OPTIONS,
        )
        references.append(reference := ray.put(replica_bundle))
        return deployment.bind([reference], *arguments)  # in a list, so that Ray passes the reference unresolved

    decoder_bundle = bundle.without_weights().select_parts([MODEL])
    children = [
        bind_deployment(SlotReplica, name, decoder_bundle, slots, **LIGHT_ACTOR_OPTIONS)
        for name, slots in slot_ranges.items()
    ]
    thread_count = count_threads_per_process(1)
    if bundle.classifies_images:
        vision_bundle, gpus = bundle.select_parts([BACKBONE, CONCEPTS]), 0.25 if gpu_count else 0
        children.append(bind_deployment(VisionReplica, VISION_DEPLOYMENT, vision_bundle, thread_count, num_gpus=gpus))
    encoder_threads = min(bundle.config.get("threads") or thread_count, MAX_ENCODER_THREADS)
    encoder_arguments = bundle.select_parts([MODEL, WORDS]), list(slot_ranges.values()), encoder_threads, children
    return bind_deployment(EncoderReplica, ENCODER_DEPLOYMENT, *encoder_arguments), references


def start_application(application: serve.Application, name: str) -> None:
    serve.run_many([serve.RunTarget(application, name, route_prefix=None)], wait_for_applications_running=False)


def is_running(name: str) -> bool:
    """Raises SlotwiseError if the application `name` failed to deploy, or if this node's raylet has died."""
    check_raylet()
    application = serve.status().applications[name]
    if application.status == "DEPLOY_FAILED":
        failed = [deployment for deployment in application.deployments.values() if deployment.status == "DEPLOY_FAILED"]
        messages = [application.message, *(deployment.message for deployment in failed)]
        raise summarize_ray_error("loading", RuntimeError("\n".join(messages)))
    return application.status == "RUNNING"
