"""The baseline of serving_speed.py: Serve's own gRPC proxy and defaults, and one call to each slot for every request.

That proxy listens on every interface without a token, so this runs only where loopback is the only interface.
"""

import os
import signal
import socket
import sys
from pathlib import Path

import grpc
from ray import serve

from slotwise.client import slotwise_pb2 as pb
from slotwise.client.messages import SERVICE, UNARY_METHODS
from slotwise.registry.loading import load_bundle
from slotwise.runtime.session import ray_runtime
from slotwise.serving.deployments import build_model_application, describe_version
from slotwise.serving.metrics import Metrics
from slotwise.serving.pipeline import Pipeline, RequestGroup
from slotwise.serving.service import build_description
from slotwise.serving.settings import ServeSettings


def add_to_server(servicer, server):
    handlers = {
        name: grpc.unary_unary_rpc_method_handler(
            getattr(servicer, name), types.request.FromString, types.reply.SerializeToString
        )
        for name, types in UNARY_METHODS.items()
    }
    server.add_generic_rpc_handlers((grpc.method_handlers_generic_handler(SERVICE, handlers),))


class UnbatchedPipeline(Pipeline):
    async def _submit_turn(self, turn_input, group):
        return (await self._track_batch([turn_input], is_bulk=False))[0]


@serve.deployment(ray_actor_options={"num_cpus": 0}, max_ongoing_requests=100)
class Ingress:
    async def __init__(self, deployed, settings, _model_application):
        self.pipeline = UnbatchedPipeline(deployed, settings, Metrics())

    async def Describe(self, request):
        return build_description(self.pipeline.deployed)

    async def TrackBatch(self, request):
        reply = await self.pipeline.track_turn(request.turns[0], RequestGroup())
        return pb.TrackBatchReply(outcomes=[pb.Outcome(reply=reply)])


def main(model):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit(__doc__)
    os.environ["RAY_SERVE_THROUGHPUT_OPTIMIZED"] = "0"
    # The proxy imports `add_to_server` by name.
    os.environ["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).resolve().parent), os.getenv("PYTHONPATH", "")])
    bundle = load_bundle(model)
    with ServeSettings(port=0, max_replicas=1).reserve_ports() as settings, ray_runtime():
        deployed = describe_version("plain", model, model, bundle, settings)
        serve.start(grpc_options={"port": settings.port, "grpc_servicer_functions": ["plain_server.add_to_server"]})
        application, _bundle_references = build_model_application(bundle, settings)
        ingress = Ingress.bind(deployed, settings, application)
        serve.run(ingress, name="plain", logging_config={"enable_access_log": False})
        print(settings.address, flush=True)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        signal.pause()


if __name__ == "__main__":
    main(sys.argv[1])
