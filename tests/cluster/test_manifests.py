"""The files of cluster/ and serve_deploy/. cluster/validate_manifests.py checks them against KubeRay's schemas."""

import json
import re
import shlex
import tomllib
from pathlib import Path

import jsonschema
import pytest
import ray
import typer
import yaml
from ray.serve.schema import ServeApplicationSchema, ServeDeploySchema

from slotwise.cli.main import app
from slotwise.common import environment
from slotwise.serving.settings import parse_serve_settings

ROOT = Path(__file__).parents[2]
FILES = sorted([*ROOT.glob("cluster/*.yaml"), *ROOT.glob("serve_deploy/*.yaml")])
DOCUMENTS = [document for file in FILES for document in yaml.safe_load_all(file.read_text())]
CLUSTER_KEY = {"RayCluster": None, "RayJob": "rayClusterSpec", "RayService": "rayClusterConfig"}


def find_documents(*kinds):
    return [document for document in DOCUMENTS if document.get("kind") in kinds]


def get_cluster_spec(document):
    return document["spec"].get(CLUSTER_KEY[document["kind"]], document["spec"])


def list_pod_templates():
    clusters = map(get_cluster_spec, find_documents(*CLUSTER_KEY))
    groups = [group for cluster in clusters for group in (cluster["headGroupSpec"], *cluster["workerGroupSpecs"])]
    return [
        owner["template"] for owner in groups + [entry["spec"] for entry in find_documents("Deployment", "StatefulSet")]
    ]


def list_schema_errors(document, schema):
    return [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(document)]


@pytest.mark.parametrize("kind", CLUSTER_KEY)
def test_ray_clusters_use_token_authentication_and_this_ray_version(kind):
    [document] = find_documents(kind)
    cluster = get_cluster_spec(document)
    assert (cluster["authOptions"], cluster["rayVersion"]) == ({"mode": "token"}, ray.__version__)
    assert all(g["minReplicas"] <= g["replicas"] <= g["maxReplicas"] for g in cluster["workerGroupSpecs"])


def test_each_service_selects_a_pod():
    assert find_documents("Service")
    for service in find_documents("Service"):
        assert any(
            pod["metadata"]["labels"].items() >= service["spec"]["selector"].items() for pod in list_pod_templates()
        )


def test_ray_service_survives_its_head_and_probes_what_it_serves():
    [service], [budget] = find_documents("RayService"), find_documents("PodDisruptionBudget")
    cluster = get_cluster_spec(service)
    redis_services = {
        f"{one['metadata']['name']}:{one['spec']['ports'][0]['port']}" for one in find_documents("Service")
    }
    assert cluster["gcsFaultToleranceOptions"]["redisAddress"] in redis_services
    arguments = yaml.safe_load(service["spec"]["serveConfigV2"])["applications"][0]["args"]
    pods = {group["groupName"]: group["template"] for group in cluster["workerGroupSpecs"]}
    probes = {name: pod["spec"]["containers"][0]["readinessProbe"]["httpGet"] for name, pod in pods.items()}
    assert probes["gateway"] == {"path": "/healthz", "port": arguments["http_port"], "scheme": "HTTPS"}
    assert service["spec"]["serveService"]["spec"]["ports"][0]["port"] == arguments["port"]
    assert budget["spec"]["selector"]["matchLabels"].items() <= pods["gateway"]["metadata"]["labels"].items()


def test_each_secret_that_a_manifest_names_has_a_documented_command():
    text = "".join(file.read_text() for file in FILES)
    named = set(re.findall(r"(?:secretRef: \{name|secretKeyRef: \{name|secretName): ([\w-]+)", text))
    created = re.findall(r"kubectl create secret \w+ ([\w-]+)", text + (ROOT / "cluster/README.md").read_text())
    assert named == set(created)


def test_launcher_config_matches_rays_schema():
    launcher = yaml.safe_load((ROOT / "cluster/launcher.yaml").read_text())
    schema = json.loads((Path(ray.__file__).parent / "autoscaler/ray-schema.json").read_text())
    schema["properties"]["docker"]["additionalProperties"] = False
    assert list_schema_errors(launcher, schema) == [] != list_schema_errors(launcher | {"max_worker": 1}, schema)
    assert all("IamInstanceProfile" in node["node_config"] for node in launcher["available_node_types"].values())
    assert launcher["auth_mode"] == "token" and launcher["head_node_type"] in launcher["available_node_types"]
    assert (
        sum(node.get("min_workers", 0) for node in launcher["available_node_types"].values()) <= launcher["max_workers"]
    )


def test_serve_configs_match_serves_schema():
    embedded = yaml.safe_load(find_documents("RayService")[0]["spec"]["serveConfigV2"])
    for config in (yaml.safe_load((ROOT / "serve_deploy/serve.yaml").read_text()), embedded):
        ServeDeploySchema.model_validate(config)
        [application] = config["applications"]
        assert config.keys() <= ServeDeploySchema.model_fields.keys()
        assert application.keys() <= ServeApplicationSchema.model_fields.keys()
        parse_serve_settings({key: value for key, value in application["args"].items() if key != "model"})
        expected_variables = {
            name: value for name, value in environment.RAY.items() if name.startswith(("RAY_SERVE", "GOMP"))
        }
        assert application["runtime_env"]["env_vars"] == expected_variables


def test_ray_job_entrypoint_parses():
    _, command_name, *arguments = shlex.split(find_documents("RayJob")[0]["spec"]["entrypoint"])
    assert (
        typer.main.get_command(app).commands[command_name].make_context(command_name, arguments).params["gpus"] is True
    )


def test_manifests_contain_no_secret_and_name_the_current_image():
    assert not find_documents("Secret")
    variables = [
        entry
        for pod in list_pod_templates()
        for container in pod["spec"]["containers"]
        for entry in container.get("env", ())
    ]
    assert all("valueFrom" in entry for entry in variables if re.search("PASS|TOKEN|SECRET|KEY", entry["name"]))
    dockerfile = (ROOT / "cluster/Dockerfile").read_text()
    text = dockerfile + "".join(file.read_text() for file in FILES)
    assert not re.search(r"://[^/\s]*:[^/\s]*@", text)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert set(re.findall(r"slotwise:([\d.]+)", text)) == {version}
    assert all((ROOT / name).exists() for line in re.findall("COPY (.*) /", dockerfile) for name in line.split())
