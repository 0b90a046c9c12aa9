"""Slotwise on a real Ray cluster of two nodes in network namespaces: sudo two_nodes.py DATA WORK [STAGE...]

DATA is a dataset with a catalog, of which 1,200 images are used. The second node sees neither DATA nor WORK.
Storage is an S3 server, and runs are logged to an MLflow server. The node is disconnected and killed during
extraction and again during training. Then a search's best tracker is deployed by `serve deploy`, with a gateway on
each node.

Nothing can leave the namespaces, so the pretrained models must be cached. Needs Linux, iproute2 and `make install`.
"""

import json
import os
import secrets
import signal
import socket
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import yaml
from pyarrow import fs

HEAD, IMAGE_COUNT = "10.77.0.1", 1200
TRAINING_SETTINGS = ["epochs=30", "patience=30", "copies=0", "checkpoint_seconds=2"]
BIN = Path(sys.executable).parent


def run_shell(command):
    subprocess.run(command, shell=True, check=True)


def wait_until(condition, timeout=300):
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.3)


def is_port_open(host, port):
    with suppress(OSError), socket.create_connection((host, port), 1):
        return True
    return False


class Cluster(ExitStack):
    def __init__(self, data, work):
        super().__init__()
        self.hidden_directories, self.log, self.node_number = [data, work], (work / "services.log").open("w"), 1

    def spawn(self, *command):
        process = subprocess.Popen(list(map(str, command)), stdout=self.log, stderr=self.log)
        self.callback(self.kill_tree, process)
        return process

    def kill_tree(self, process):
        with suppress(psutil.NoSuchProcess):
            for one in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    one.send_signal(signal.SIGKILL)
        process.wait()

    def start_head(self):
        run_shell(
            f"ip link set lo up; ip link add eth0 type bridge; ip addr add {HEAD}/24 dev eth0; ip link set eth0 up"
        )
        run_shell("ip link add idle type veth peer name other; ip link set idle master eth0 up; ip link set other up")
        self.spawn(BIN / "moto_server", "-H", HEAD, "-p", 9100)
        self.spawn(
            BIN / "mlflow", "server", "--host", HEAD, "--workers", 1, "--backend-store-uri", "sqlite:///mlflow.db"
        )
        options = [f"--node-ip-address={HEAD}", "--num-cpus=1", "--object-store-memory=1000000000"]
        self.spawn(BIN / "ray", "start", "--head", "--block", *options)
        wait_until(lambda: is_port_open(HEAD, 9100) and is_port_open(HEAD, 5000) and is_port_open("127.0.0.1", 8265))

    def start_worker_node(self):
        import ray

        self.node_number += 1
        self.address, self.link = f"10.77.0.{self.node_number}", f"node{self.node_number}"
        script = f"""
            {"".join(f"mount -t tmpfs none '{directory}'; " for directory in self.hidden_directories)} cd /
            until ip addr add {self.address}/24 dev eth0; do sleep 0.2; done; ip link set eth0 up; ip link set lo up
            exec {BIN}/ray start --block --address={HEAD}:6379 --node-ip-address={self.address} --num-cpus=1 \
                --object-store-memory=1000000000
        """
        self.worker_node = self.spawn("unshare", "--net", "--mount", "sh", "-c", script)
        wait_until(
            lambda: Path(f"/proc/{self.worker_node.pid}/ns/net").readlink() != Path("/proc/self/ns/net").readlink()
        )
        run_shell(f"ip link add {self.link} type veth peer name eth0 netns {self.worker_node.pid}")
        run_shell(f"ip link set {self.link} master eth0 up")
        wait_until(lambda: any(node["Alive"] and node["NodeManagerAddress"] == self.address for node in ray.nodes()))

    def is_on_worker_node(self, title):
        with suppress(psutil.Error):
            return any(
                title in " ".join(one.cmdline())
                for one in psutil.Process(self.worker_node.pid).children(recursive=True)
            )
        return False

    def kill_worker_node(self):
        """Takes the link down first, so that no peer gets a TCP reset."""
        run_shell(f"ip link set {self.link} down")
        self.kill_tree(self.worker_node)


def start_command(*arguments, **options):
    return subprocess.Popen([BIN / "slotwise", *map(str, arguments)], text=True, **options)


def check_extraction(cluster, shop):
    from slotwise.common.storage import get_storage_root
    from slotwise.vision.feature_store import FeatureStore, compute_image_key

    def count_files():
        return sum(file.path.endswith(".parquet") for file in get_storage_root().filesystem.get_file_info(selector))

    selector = fs.FileSelector(get_storage_root().path, allow_not_found=True, recursive=True)
    with start_command("extract", shop.directory, stdout=subprocess.PIPE) as job:
        wait_until(lambda: count_files() >= 6)
        assert cluster.is_on_worker_node("ExtractionWorker") and job.poll() is None
        cluster.kill_worker_node()
        store = FeatureStore.find(get_storage_root(), job.stdout.read().strip())
    expected = {compute_image_key(product.path.read_bytes()) for product in shop.catalog}
    stored = [key for shard in store.list_shards() for key in shard.keys]
    assert job.returncode == 0 and sorted(stored) == sorted(expected)
    return {"images": len(expected), "stored": len(stored)}


def check_training(cluster, shop):
    import torch

    from slotwise.jobs.prepare import TrainingJob
    from slotwise.jobs.train import prepare_job
    from slotwise.registry.loading import load_bundle
    from slotwise.training.loop import fit
    from slotwise.training.recipes import resolve_config

    settings = [f"--set={setting}" for setting in TRAINING_SETTINGS]
    with start_command("train", shop.directory, "--model=mil", "--workers=2", *settings, stderr=subprocess.PIPE) as job:
        assert any("epoch 8/" in line for line in job.stderr) and cluster.is_on_worker_node("RayTrainWorker")
        cluster.kill_worker_node()
        stderr = job.stderr.read()
    assert job.returncode == 0 and "a worker was lost" in stderr, stderr
    accuracy = load_bundle("models:/shop-mil@champion").scores["mean_accuracy"]
    config = resolve_config("mil", None, TRAINING_SETTINGS)
    torch.set_num_threads(2)
    with prepare_job(TrainingJob([shop], "mil", config, "alone")) as prepared:
        untrained = prepared.data.initialize(config)
        baselines = [fit(prepared.data, untrained, seed).scores["mean_accuracy"] for seed in range(3)]
    assert abs(accuracy - statistics.mean(baselines)) <= max(baselines) - min(baselines), (accuracy, baselines)
    return {"dev_accuracy": accuracy, "uninterrupted_seeds": baselines}


def check_search_and_serving(cluster, shop):
    import slotwise
    from slotwise.simulate.dataset import simulate

    dialogues = simulate(shop.directory, Path("dialogues"), 400)
    Path("search.yaml").write_text(
        "{model: edst, trials: 2, fixed: {epochs: 3}, space: {dropout: {uniform: [0, 0.3]}}}"
    )
    stderr = start_command(
        "tune", "search.yaml", dialogues.directory, "--name=shop", stderr=subprocess.PIPE
    ).communicate()[1]
    assert stderr.count(": dev joint goal") == 3, stderr  # a trial on each node, and the registered version
    config = yaml.safe_load((Path(__file__).resolve().parents[1] / "serve_deploy/serve.yaml").read_text())
    config["applications"][0]["args"] |= {"host": "0.0.0.0", "behind_proxy": True, "gateways": 2, "slot_deployments": 2}
    Path("serve.yaml").write_text(yaml.safe_dump(config))
    subprocess.run([BIN / "serve", "deploy", "serve.yaml", "--address", "http://127.0.0.1:8265"], check=True)
    wait_until(lambda: is_port_open(HEAD, 9000) and is_port_open(cluster.address, 9000))
    clients = [slotwise.connect(f"grpc://{host}:9000") for host in (HEAD, cluster.address)]
    expected = slotwise.load("models:/shop/1").track(dialogues.get_split_path("test"))
    assert all(client.track(dialogues.get_split_path("test")) == expected for client in clients)
    assert start_command("register", "models:/shop/1", "shop").wait() == start_command("promote", "shop", 2).wait() == 0
    wait_until(lambda: all(client.dialogue().turn("hello").version == "models:/shop/2" for client in clients))
    return {"gateways": len(clients), "followed_promotion": True}


STAGES = {"extract": check_extraction, "train": check_training, "search_and_serve": check_search_and_serving}


def main(data, work, stages):
    work.mkdir(parents=True)
    os.chdir(work)
    os.environ |= {
        "RAY_ADDRESS": f"{HEAD}:6379",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        "RAY_TMPDIR": str(work),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "1",
        "GLOO_SOCKET_IFNAME": "eth0",
        "HF_HUB_OFFLINE": "1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "MLFLOW_TRACKING_URI": f"http://{HEAD}:5000",
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
        "SLOTWISE_TOKEN": secrets.token_hex(32),
        "SLOTWISE_STORAGE": f"s3://a:b@shop/storage?endpoint_override={HEAD}:9100&scheme=http&region=us-east-1&allow_bucket_creation=true",
    }
    from slotwise.common.storage import get_storage_root
    from slotwise.data.dataset import Dataset, write_dataset
    from slotwise.runtime.session import ray_runtime

    source = Dataset(data)
    shop = write_dataset(
        Path("shop"), source.ontology, {}, source.catalog[:: max(1, len(source.catalog) // IMAGE_COUNT)][:IMAGE_COUNT]
    )
    with Cluster(data, work) as cluster:
        cluster.start_head()
        get_storage_root().filesystem.create_dir("shop")
        with ray_runtime():
            for stage in stages or STAGES:
                cluster.start_worker_node()
                start_time = time.monotonic()
                result = STAGES[stage](cluster, shop) | {"seconds": round(time.monotonic() - start_time)}
                print(stage, json.dumps(result), flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    if not os.environ.get("IN_OWN_NETWORK"):
        os.execvpe("unshare", ["unshare", "--net", sys.executable, *sys.argv], os.environ | {"IN_OWN_NETWORK": "1"})
    main(*(Path(argument).resolve() for argument in sys.argv[1:3]), sys.argv[3:])
