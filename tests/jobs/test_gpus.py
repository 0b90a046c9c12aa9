"""Worker placement on a Ray that declares GPUs, whether or not the machine has any."""

import json
import os
import subprocess
import sys

import pytest

PROGRAM = """
import functools, sys
import ray
from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import Dataset
from slotwise.jobs.prepare import TrainingJob
from slotwise.jobs.train import train_model
from slotwise.runtime.session import ray_runtime
from slotwise.training.recipes import resolve_config

ray.init = functools.partial(ray.init, num_gpus=2)
job = TrainingJob([Dataset(sys.argv[1])], "template", resolve_config("template"), "on-gpus", workers=2)
with ray_runtime():
    train_model(job)
    try:
        train_model(job._replace(workers=3))
    except SlotwiseError as error:
        print(error)
"""


# The head has no resources, as in cluster/rayjob.yaml. A thread adds a node once Ray reports a demand for a GPU.
GROWING_CLUSTER_PROGRAM = """
import os, sys, threading, time
from slotwise.common import environment
os.environ |= environment.RAY | {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_AUTH_TOKEN": "token-of-this-test"}
os.environ |= {"GLOO_SOCKET_IFNAME": "lo", "RAY_TRAIN_ENABLE_PREEMPTION_WATCHER": "0"}
from ray.autoscaler.v2.sdk import get_cluster_status
from ray.cluster_utils import Cluster
from slotwise.cli.main import main
from slotwise.jobs import trainer
from slotwise.runtime import ray_compat

trainer.is_external_cluster = lambda: False  # selects a file rendezvous; PyTorch's TCP store would query DNS
options = {"object_store_memory": 300_000_000, "node_ip_address": "127.0.0.1"}
with ray_compat.disable_api_server():
    cluster = Cluster(True, head_node_args=options | {"num_cpus": 0, "num_gpus": 0}, shutdown_at_exit=False)

def add_node_on_demand():
    while "GPU" not in str(get_cluster_status(cluster.address).resource_demands):
        time.sleep(0.5)
    cluster.add_node(wait=False, num_cpus=2, num_gpus=1, **options)
    threading.Event().wait()  # the node's processes exit with the thread that started them

threading.Thread(target=add_node_on_demand, daemon=True).start()
os.environ["RAY_ADDRESS"] = cluster.address
try:
    main()
finally:
    cluster.shutdown()
"""


@pytest.mark.integration
def test_cluster_without_resources_grows_for_extraction_and_training(shop, backbone, tmp_path):
    settings = [f"--set={setting}" for setting in (f"backbone={backbone}", "side=64", "epochs=1")]
    command = [sys.executable, "-c", GROWING_CLUSTER_PROGRAM, "train", shop.directory, "--model=mil", "--gpus"]
    variables = os.environ | {"SLOTWISE_HOME": str(tmp_path)}
    result = subprocess.run(command + settings, env=variables, capture_output=True, text=True, timeout=500)
    assert result.returncode == 0, result.stderr
    assert "waiting for GPUs: the job needs 1 and the cluster has 0" in result.stderr
    [worker] = json.loads(next(tmp_path.glob("artifacts/*/artifacts/workers.json")).read_text())
    assert worker["gpus"] == ["0"]
    assert next(tmp_path.glob("features/*-float/keys.index"))


@pytest.mark.integration
def test_each_worker_gets_its_own_gpu_and_one_too_many_is_rejected(restaurant_dataset, tmp_path):
    variables = {name: value for name, value in os.environ.items() if name != "CUDA_VISIBLE_DEVICES"}
    command = [sys.executable, "-c", PROGRAM, restaurant_dataset.directory]
    result = subprocess.run(command, env=variables | {"SLOTWISE_HOME": str(tmp_path)}, capture_output=True, text=True)
    assert "2 GPUs; use at most 2" in result.stdout, result.stderr
    workers = json.loads(next(tmp_path.glob("artifacts/*/artifacts/workers.json")).read_text())
    assert sorted(worker["gpus"] for worker in workers) == [["0"], ["1"]]
    assert ("cannot use the GPUs" in result.stderr) == (workers[0]["device"] == "cpu")
