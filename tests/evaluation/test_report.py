import json
import shutil
from pathlib import Path

import pytest

import slotwise
from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import DONT_CARE, SlotBelief, SlotValue, State
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.evaluation.metrics import bootstrap_ratios
from slotwise.evaluation.report.analysis import ErrorAnalysis
from slotwise.evaluation.report.build import build_report
from slotwise.evaluation.report.page import render_tracking_report
from slotwise.evaluation.summary import format_evidence
from tests.evaluation.helpers import TRAVEL_ONTOLOGY, build_like, build_state, build_turn
from tests.registry.helpers import invoke_command

MARKUP = "<img src=x onerror=\"document.title='run'\"> {{ 7 * 7 }}"


def analyze(label, predictions):
    """One dialogue of two turns for each prediction."""
    dialogues = [Dialogue(id="d", turns=[Turn(user={}, state={"s": label}, type="t")] * 2)] * len(predictions)
    states = [[State({"s": SlotBelief(prediction)})] * 2 for prediction in predictions]
    return ErrorAnalysis(Ontology(slots={"s": {"values": ["a", "b", "c"]}}), dialogues, states)


def test_analysis_counts_f1_confusions_and_new_errors():
    label = SlotValue(("a", "b"), ("c",))
    analysis = analyze(label, [SlotValue(("a",))] * 20 + [label] * 20)
    assert {name: estimate.value for name, estimate in bootstrap_ratios(analysis.ratios).items()} == pytest.approx(
        {"joint_goal": 50, "request": 100, "slot_accuracy": 50, "like_f1": 600 / 7, "dislike_f1": 200 / 3}
        | {"coverage_at_90": 100, "accuracy_at_90": 50}
    )
    assert analysis.confusions == {("s", "b, not c", "nothing"): 20}
    assert analysis.new_errors == {index: {0: ["s"]} for index in range(20)}
    assert (sum(analysis.outcomes_by_type["t"]), analysis.metrics_by_depth[2].correct_state_count) == (60, 20)


def build_dialogue_analysis(rows):
    """One dialogue, with a turn for each (type, liked labels, liked predictions, confidence)."""
    turns = [
        Turn(user={"text": f"said {name}"}, state={"s": build_like(*label)}, type=name) for name, label, *_ in rows
    ]
    states = [State({"s": SlotBelief(build_like(*prediction), confidence)}) for *_, prediction, confidence in rows]
    dialogues = [Dialogue(id="d", turns=turns)]
    return dialogues, ErrorAnalysis(Ontology(slots={"s": {"values": ["a", "b", "c"]}}), dialogues, [states])


def test_report_attributes_each_error_to_the_turn_where_it_began():
    dialogues, analysis = build_dialogue_analysis(
        [
            ("correct", "a", "a", 1),
            ("missed", "ab", "a", 1),
            ("carried", "ab", "a", 1),
            ("added", "abc", "ac", 1),
            ("replaced", "c", "ac", 1),
            ("trailing", "c", "ac", 1),
        ]
    )
    assert [name for name, [is_correct] in analysis.outcomes_by_type.items() if not is_correct] == [
        "missed",
        "replaced",
    ]
    html = render_tracking_report(Path("test.jsonl"), dialogues, {"a": analysis}, None)
    assert html.index("<td>replaced</td>") < html.index("<td>added</td>")
    assert html.count("turn has-error") == 2 and "said correct" in html and "said trailing" not in html


def test_coverage_counts_turns_at_or_above_a_threshold():
    _, analysis = build_dialogue_analysis(
        [("t", "a", p, c) for p, c in zip("aaba", (0.95, 0.9, 0.9, 0.89), strict=True)]
    )
    scores = analysis.metrics.compute_scores()
    assert (scores["coverage_at_90"], scores["accuracy_at_90"]) == (75, 66.67)
    assert analysis.compute_coverage([0.99, 0.95, 0]) == [(0.99, 0, None), (0.95, 25, 100), (0, 100, 75)]
    assert [point.coverage for point in analysis.compute_coverage()] == [75, 100]
    _, unsure = build_dialogue_analysis([("t", "a", "a", 0.5)])
    assert unsure.metrics.compute_scores()["coverage_at_90"] == 0
    assert "accuracy_at_90" not in unsure.metrics.compute_scores()


def test_confusion_names_dont_care_and_polarity():
    analysis = analyze(SlotValue(("a",)), [DONT_CARE, SlotValue((), ("a",)), SlotValue(("b",))])
    assert list(analysis.confusions) == [("s", "a", "any"), ("s", "a", "not a"), ("s", "a", "b")]


def test_report_shows_services_intents_and_typed_slots():
    label = {"hotel-name": build_like("Ritz"), "hotel-price": build_like("..50")}
    turn = build_turn(label, services=["hotel"], intents={"hotel": "book"}, spoken={"hotel-price": "under 50"})
    values = {"hotel-name": build_like("RITZ"), "hotel-price": build_like("50.."), "taxi-time": build_like("18:00")}
    dialogues, states = [Dialogue(id="d", turns=[turn])], [[build_state(values, intents={"hotel": "find"})]]
    analysis = ErrorAnalysis(TRAVEL_ONTOLOGY, dialogues, states, ["taxi"])
    assert analysis.confusions == {("intent of hotel", "book", "find"): 1}
    assert analysis.errors_by_slot_type == {"number range": {"wrong value": 1}, "time": {"spurious": 1}}
    assert analysis.ratios[0]["like_f1"].percent == 40
    perfect = ErrorAnalysis(TRAVEL_ONTOLOGY, dialogues, [[build_state(label, intents={"hotel": "book"})]])
    html = render_tracking_report(Path("test.jsonl"), dialogues, {"a": analysis, "b": perfect}, None)
    for expected in ("hotel (unseen)", "Service detection", "≤ 50 (“under 50”)", '"wrong">≥ 50<', '"correct">≤ 50<'):
        assert expected in html
    assert "hotel-area" not in html and "hotel-name" not in html


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        ({"source": "slot", "slot": "hotel-name"}, "the value of hotel-name"),
        ({"source": "system_act", "turn": 1}, "the system's offer in turn 2"),
        ({"source": "user_text", "span": [4, 8]}, "“Ritz”"),
    ],
)
def test_format_evidence_names_source(evidence, expected):
    assert format_evidence(evidence, Turn(user={"text": "the Ritz"})) == expected


@pytest.mark.integration
def test_report_renders_in_browser_without_network_or_script(release, tmp_path, page):
    data, path = shutil.copytree(release / "shop", release / "markup"), tmp_path / "report.html"
    user = {"text": MARKUP, "images": ["../shop-images/0.png"]}
    turn = {"user": user, "type": MARKUP, "state": {"colour": {"dislike": ["red", "navy"]}}, "requested": ["stock"]}
    with (data / "test.jsonl").open("a") as file:
        file.write(json.dumps({"id": MARKUP, "turns": [turn]}))
    models = [release / "bundles/nmbt", "--against", release / "bundles/template"]
    scores = json.loads(invoke_command("evaluate", *models, data, "--json", "--report", path))
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    page.goto(path.as_uri())
    assert [url for url in urls if not url.startswith("data:")] == [path.as_uri()]
    assert f"{scores['joint_goal']:.1f}" in page.inner_text("#scores") and "A − B" in page.inner_text("#scores")
    last_error = page.locator("article").last.inner_text()
    assert MARKUP in last_error and "asks about" in last_error and page.title() != "run"
    assert page.locator("svg circle").count() and page.get_by_text("attention on user image").count()
    assert page.locator("img[alt='heat map']").first.evaluate("image => image.naturalWidth") > 100
    assert page.locator("#coverage polyline").count() == 2
    assert page.evaluate("[...document.querySelectorAll('table')].every((t) => t.scrollHeight <= t.clientHeight + 1)")

    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("article td.wrong").first.bounding_box()["height"] < 50
    assert page.get_by_role("row", name="Joint goal").first.bounding_box()["height"] < 80


def test_report_is_copied_to_mlflow_only_with_log_report(release, tmp_path, monkeypatch):
    from slotwise.registry.client import open_mlflow_client

    monkeypatch.setenv("SLOTWISE_HOME", str(project := tmp_path / "project"))
    directory, options = release / "bundles/template", [release / "multi", "--json", "--report", tmp_path / "a.html"]
    invoke_command("evaluate", directory, *options)
    assert not project.exists()
    with pytest.raises(SlotwiseError, match="already exists"):
        invoke_command("evaluate", directory, *options)

    version = invoke_command("register", directory, "template").strip()
    scores = json.loads(invoke_command("evaluate", version, *options, "--force"))
    with open_mlflow_client() as client:
        run = client.get_run(client.get_model_version("template", "1").run_id)
    assert run.data.metrics["evaluation/multi-test/joint_goal"] == scores["joint_goal"]
    assert not list(project.rglob("*.html"))

    for model in (version, directory):
        invoke_command("evaluate", model, *options, "--force", "--log-report")
    assert (project / "artifacts" / run.info.run_id / "artifacts/evaluation/multi-test.html").exists()
    assert len(list(project.rglob("*.html"))) == 2


@pytest.mark.integration
def test_concept_learner_report_has_scores_and_heat_maps(release):
    metrics, html = build_report({"learner": slotwise.load(release / "bundles/mil")}, release / "shop", "dev")
    scores = metrics.compute_scores()
    assert scores["mean_accuracy"] < 100 and 'alt="heat map"' in html and f"{scores['slot/shape']:.1f}" in html
