"""Validates the Kubernetes manifests against KubeRay's schemas, with unknown keys rejected.

Usage: validate_manifests.py CRD_DIRECTORY

CRD_DIRECTORY has the files ray.io_*.yaml, optionally gzipped, of ray-operator/config/crd/bases in KubeRay's repository.
"""

import gzip
import sys
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parents[1]
RAY_KINDS = ("RayCluster", "RayJob", "RayService")


def forbid_unknown_keys(schema):
    if isinstance(schema, list):
        return [forbid_unknown_keys(entry) for entry in schema]
    if not isinstance(schema, dict):
        return schema
    strict_schema = {key: forbid_unknown_keys(value) for key, value in schema.items()}
    if schema.get("type") == "object" and "properties" in schema:
        strict_schema.setdefault("additionalProperties", False)
    return strict_schema


def load_schema(crd_directory, kind):
    [path] = crd_directory.glob(f"ray.io_{kind.lower()}s.yaml*")
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    [version] = [entry for entry in yaml.load(content, yaml.CSafeLoader)["spec"]["versions"] if entry["name"] == "v1"]
    return forbid_unknown_keys(version["schema"]["openAPIV3Schema"])


def main(crd_directory):
    schemas = {kind: load_schema(Path(crd_directory), kind) for kind in RAY_KINDS}
    # KubeRay's schemas embed those of a Service and a pod template.
    head_schemas = schemas["RayCluster"]["properties"]["spec"]["properties"]["headGroupSpec"]["properties"]
    schemas["Service"] = head_schemas["headService"]
    for kind in ("Deployment", "StatefulSet"):
        schemas[kind] = {"properties": {"spec": {"properties": {"template": head_schemas["template"]}}}}
    validated_count, errors = 0, []
    for path in sorted([*ROOT.glob("cluster/*.yaml"), *ROOT.glob("serve_deploy/*.yaml")]):
        for document in yaml.safe_load_all(path.read_text()):
            if schema := schemas.get(document.get("kind")):
                validated_count += 1
                for error in jsonschema.Draft7Validator(schema).iter_errors(document):
                    errors.append(f"{path.name}: {error.json_path}: {error.message}")
    print(*errors, f"{validated_count} manifests, {len(errors)} errors", sep="\n")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
