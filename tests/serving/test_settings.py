import socket
import sys

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.serving.settings import parse_serve_settings
from tests.helpers import find_free_port
from tests.serving.helpers import TOKEN, write_certificate


def load_secrets(**settings):
    return parse_serve_settings(settings).load_secrets()


@pytest.mark.parametrize("token", ["", "short"])
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::1", "0.0.0.0"])
def test_behind_proxy_requires_a_token(host, token, monkeypatch):
    monkeypatch.setenv("SLOTWISE_TOKEN", token)
    with pytest.raises(SlotwiseError, match="needs a token"):
        load_secrets(host=host, behind_proxy=True)
    monkeypatch.setenv("SLOTWISE_TOKEN", TOKEN)
    assert load_secrets(host=host, behind_proxy=True).token == TOKEN


def test_public_address_requires_a_token_and_tls(tmp_path, monkeypatch):
    tls = write_certificate(tmp_path)
    monkeypatch.setenv("SLOTWISE_TOKEN", "short")
    with pytest.raises(SlotwiseError, match="needs a token"):
        load_secrets(host="0.0.0.0", **tls)
    monkeypatch.setenv("SLOTWISE_TOKEN", TOKEN)
    swapped = {"tls_cert": tls["tls_key"], "tls_key": tls["tls_cert"]}
    for settings, message in (({}, "needs TLS"), ({"tls_key": tls["tls_key"]}, "both"), (swapped, "not a pair")):
        with pytest.raises(SlotwiseError, match=message):
            load_secrets(host="0.0.0.0", **settings)
    secrets = load_secrets(host="0.0.0.0", **tls)
    assert secrets.tls.private_key == tls["tls_key"].read_bytes()
    assert TOKEN not in repr(secrets) and "PRIVATE KEY" not in repr(secrets.tls)


@pytest.mark.parametrize(("valid_days", "message"), [((-2, -1), "expired at"), ((1, 2), "not valid before")])
def test_certificate_outside_its_validity_period_is_rejected(valid_days, message, tmp_path):
    invalid = write_certificate(tmp_path / "invalid", *valid_days)
    with pytest.raises(SlotwiseError, match=rf"cert\.pem: .*{message}"):
        load_secrets(**invalid)
    chain = write_certificate(tmp_path / "chain")
    chain["tls_cert"].write_bytes(chain["tls_cert"].read_bytes() + invalid["tls_cert"].read_bytes())
    with pytest.raises(SlotwiseError, match=message):
        load_secrets(**chain)


@pytest.mark.parametrize("option", ["port", "http_port", "metrics_port"])
def test_port_in_use_is_rejected_even_with_reuseport(option):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as used:
        settings = parse_serve_settings({"port": 0, option: used.getsockname()[1]})
        with pytest.raises(SlotwiseError, match="in use"), settings.reserve_ports():
            pass


def test_two_options_cannot_have_one_port():
    port = find_free_port()
    settings = parse_serve_settings({"port": 0, "http_port": port, "metrics_port": port})
    with pytest.raises(SlotwiseError, match="is also --http-port"), settings.reserve_ports():
        pass


def test_log_directory_is_absolute_and_must_be_writable(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert parse_serve_settings({"log_dialogues": "log"}).log_dialogues == tmp_path / "log"
    (tmp_path / "file").touch()
    with pytest.raises(SlotwiseError, match="writable directory"):
        parse_serve_settings({"log_dialogues": "file"}).check_log_directory()


@pytest.mark.skipif(sys.platform != "linux", reason="ports are reserved only on Linux")
def test_reserved_port_can_be_bound_only_by_a_server():
    with parse_serve_settings({"port": 0}).reserve_ports() as settings:
        with socket.socket() as other, pytest.raises(OSError, match="in use"):
            other.bind(("127.0.0.1", settings.port))
        socket.create_server(("127.0.0.1", settings.port)).close()
