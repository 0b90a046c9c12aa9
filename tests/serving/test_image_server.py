"""A fusion server with the default deployments, one for each slot, and with fast autoscaling."""

import itertools

import psutil
import pytest

import slotwise
from benchmarks.malformed import count_statuses
from benchmarks.serving_faults import generate_load, list_replica_pids
from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import Dataset
from slotwise.serving.application import run_server
from slotwise.serving.settings import ServeSettings
from tests.helpers import wait_until
from tests.interactive.helpers import configure_page, find_card, run_page_command, send_turn

pytestmark = pytest.mark.integration


@pytest.fixture(scope="module")
def model(stored_project):
    return str(stored_project / "bundles" / "fusion-float")


@pytest.fixture(scope="module")
def dataset(stored_project):
    return Dataset(stored_project / "shop")


@pytest.fixture(scope="module")
def tracker(ray_session, model):
    settings = ServeSettings(port=0, max_replicas=2, target_load=0.005, upscale_seconds=2, downscale_seconds=5)
    with run_server(model, settings) as address, slotwise.connect(address) as connected:
        yield connected


def test_each_slot_has_a_deployment_that_does_not_load_torch(tracker):
    tracker.dialogue().turn("not red")
    loads_torch = {
        name: any("libtorch" in region.path for region in psutil.Process(pids[0]).memory_maps())
        for name, pids in list_replica_pids(tracker.address).items()
    }
    without_torch = dict.fromkeys(["gateway", "slot-0-colour", "slot-1-shape", "slot-2-size"], False)
    assert loads_torch == without_torch | {"encoder": True, "vision": True}
    for name in without_torch:
        regions = psutil.Process(list_replica_pids(tracker.address)[name][0]).memory_maps()
        assert not any("/pandas/" in region.path for region in regions), name


def test_local_conversation_can_refer_to_images_shown_through_the_server(tracker, model, dataset):
    paths, local_tracker = [product.path for product in dataset.catalog[:3]], slotwise.load(model)
    chats = tracker.dialogue(), local_tracker.dialogue()
    for chat in chats:
        chat.turn("thanks", system_images=paths)
    resumed = local_tracker.dialogue(context=chats[0].context).turn("like the second one")
    expected = chats[1].turn("like the second one")
    assert resumed == expected and resumed.referenced == expected.referenced != ()


def test_every_deployment_scales_up_and_down(tracker, dataset):
    content, suffixes, scaled_up = dataset.catalog[0].path.read_bytes(), itertools.count(), set()

    def has_scaled_up():
        uncached_images = [content + str(next(suffixes)).encode() for _ in range(4)]
        tracker.dialogue().turn("like this", images=uncached_images)
        pids = list_replica_pids(tracker.address)
        scaled_up.update(name for name in pids if len(pids[name]) == 2)
        return scaled_up == pids.keys() - {"gateway"}

    with generate_load(tracker.address, dataset.read_split("dev"), client_count=2, delay_seconds=0.05):
        wait_until(has_scaled_up, 200)
    wait_until(lambda: all(len(pids) == 1 for pids in list_replica_pids(tracker.address).values()), 200)


def test_served_states_and_evidence_equal_local_ones(tracker, model, dataset):
    served, expected = (
        [state for states in source.track(dataset.read_split("dev")) for state in states]
        for source in (tracker, slotwise.load(model))
    )
    assert served == expected
    assert [(state.evidence, state.referenced) for state in served] == [
        (state.evidence, state.referenced) for state in expected
    ]
    assert any(state.referenced for state in served)
    assert {"user_text", "user_image"} <= {entry["source"] for state in served for entry in state.evidence.values()}


def test_unreadable_image_is_named(tracker, tmp_path):
    (tmp_path / "x.jpg").write_text("not an image")
    with pytest.raises(SlotwiseError, match=r"x\.jpg: not a readable"):
        tracker.dialogue().turn("like this", images=[tmp_path / "x.jpg"])


def test_malformed_requests_are_valid_or_invalid_argument(tracker):
    assert count_statuses(tracker.address, 300).keys() == {"OK", "INVALID_ARGUMENT"}


def test_playground_searches_the_catalog_with_the_servers_state(tracker, dataset, page):
    expect = configure_page(page)
    with run_page_command("playground", "--server", tracker.address, "--catalog", dataset.directory) as address:
        page.goto(address)
        send_turn(page, "pointed please")
        expect(find_card(page, "shape")).to_contain_text("from “pointed” in turn 1")
        page.reload()
        page.get_by_role("button", name="green (").click()
        expect(find_card(page, "colour").locator(".slot-value")).to_have_text("green")
        expect(find_card(page, "shape").locator(".slot-value")).to_have_text("pointed")
        expect(page.locator("#reply figcaption")).to_contain_text(["green, pointed"] * 4)
