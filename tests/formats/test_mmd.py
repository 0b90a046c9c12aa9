import pytest

from slotwise.data.dataset import Dataset
from slotwise.dialogue.inputs import list_images_to_classify
from slotwise.dialogue.ontology import read_ontology
from slotwise.formats.mmd.mentions import BUILT_IN_ONTOLOGY, MentionFinder

ONTOLOGY = {
    "slots": {
        "type": {"values": ["shirts", "jackets"]},
        "colour": {"values": ["red", "blue", "grey"]},
        "material": {"values": ["cotton", "wool"], "multi": True},
    },
    "requestable": ["colour", "brand"],
}
CATALOG = (
    "image,type,colour,material\n"
    "images/a.jpg,shirts,red,cotton\nimages/b.jpg,jackets,blue,wool\nhttps://shop.invalid/c,shirts,grey,\n"
)
URL_FILE = "https://shop.invalid/a a.jpg\r\nhttps://shop.invalid/b b.jpg\r\n"
AUXILIARY_FILES = {"ontology.json": ONTOLOGY, "catalog.csv": CATALOG, "url2img.txt": URL_FILE, "images/a.jpg": b"a"}
UNLABELED_WARNING = "turns whose state depends on an unknown product, left unlabelled"


def build_entry(speaker, text, images):
    urls = [f"https://shop.invalid/{name}" for name in images] or None
    return {"speaker": speaker, "utterance": {"nlg": text, "images": urls, "false nlg": "red", "false images": ["x"]}}


def build_user_entry(text, question=None, images="", **fields):
    return build_entry("user", text, images) | ({"question-type": question} if question else {}) | fields


def build_system_entry(images="", text=None):
    return build_entry("system", text, images)


def format_state(state):
    """Such as "shirts -red ?material": a like, a dislike and don't care."""
    if state is None:
        return None
    words = []
    for slot in filter(state.__contains__, ONTOLOGY["slots"]):
        words += [*state[slot].like, *(f"-{value}" for value in state[slot].dislike)]
        if state[slot].dont_care:
            words.append(f"?{slot}")
    return " ".join(words)


@pytest.fixture
def import_entries(write_files, run_import):
    def import_entries(*entries):
        report, _, splits = run_import("mmd", write_files(AUXILIARY_FILES | {"train/1.json": entries}))
        return report, splits["train"][0].turns

    return import_entries


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (build_user_entry("A gray woollen jacket please"), "jackets grey wool"),
        (build_user_entry("Don't show me red or blue. Any material will do"), "-red -blue ?material"),
        (build_user_entry("No, red"), "red"),
        (build_user_entry("Show me more like the 2nd image", "show_similar_to"), "jackets blue wool"),
        (build_user_entry("More like the first jacket but in a blue type", "like_n_show_result"), "shirts blue cotton"),
        (
            build_user_entry("Similar to the 1st image but in a different color", "show_similar_to"),
            "shirts -red cotton",
        ),
        (build_user_entry("I like the 1st, but not its fabric"), "shirts red -cotton"),
        (build_user_entry("I like the 3rd. More like that one"), "shirts grey"),
        (
            build_user_entry("More in the color as in the 2nd and the material as in the 1st and 2nd"),
            "blue cotton wool",
        ),
        (build_user_entry("More in the sole material as in the 1st image", "like_n_show_result"), ""),
        (build_user_entry("More in the color material type as in the 2nd"), "blue wool"),
        (build_user_entry("More in a finish as in the 1st image", "like_n_show_result"), ""),
        (
            build_user_entry("I dont like the 4th image. Show me something in color as in this image", images="b"),
            "blue",
        ),
        (build_user_entry("I dont like the type in the 2nd image. Can you show me some more"), "-jackets"),
        (build_user_entry("I want one of these", images="a"), "shirts red cotton"),
        (build_user_entry("I liked the 2nd one", "like_earlier_show_result"), "shirts red cotton"),
        (build_user_entry("I liked the 2nd, I saw it before", "like_earlier_show_result"), "shirts red cotton"),
        (
            build_user_entry("Like the 2nd from earlier but in color as in the 3rd", "like_earlier_show_result"),
            "shirts grey cotton",
        ),
        (build_user_entry("Will the 1st go with a red shirt?", "go_with"), ""),
        (build_user_entry("More like the 4th", "show_similar_to"), None),
        (build_user_entry("More like the 9th", "show_similar_to"), None),
        (build_user_entry("More like it", "show_similar_to"), None),
        (build_user_entry("More in the material as in the 3rd"), None),
    ],
)
def test_utterance_is_labeled_by_rule(import_entries, entry, expected):
    _, turns = import_entries(build_system_entry("ba"), build_user_entry("Go on"), build_system_entry("abcx"), entry)
    assert format_state(turns[-1].state) == expected


def test_multi_slot_adds_unless_user_replaces(import_entries):
    _, turns = import_entries(
        build_user_entry("red cotton"), build_user_entry("blue wool"), build_user_entry("cotton instead")
    )
    assert [format_state(turn.state) for turn in turns] == ["red cotton", "blue cotton wool", "blue cotton"]


def test_labels_resume_when_state_is_known_again(import_entries):
    texts = ["The color as in the 1st", "A shirt", "Blue", "I dislike the color of the 1st", "Red", "Any color"]
    report, turns = import_entries(build_system_entry("x"), *map(build_user_entry, texts))
    assert [format_state(turn.state) for turn in turns] == [None, None, "shirts blue", None, None, "shirts ?colour"]
    assert report.warnings[UNLABELED_WARNING] == 4


def test_attribute_questions_request_slots_and_orientation_views_add_no_page(import_entries):
    _, turns = import_entries(
        build_system_entry("ab"),
        build_user_entry("What color and brand is the 1st?", "ask_attribute"),
        build_user_entry("And the 2nd?", "ask_attribute", type="repeat-question"),
        build_user_entry("The 1st from all sides", "show_orientation"),
        build_system_entry("xx"),
        build_user_entry("I like the 2nd", "like_n_show_result"),
    )
    assert [turn.requested for turn in turns] == [["colour", "brand"], ["colour", "brand"], [], []]
    assert (turns[-1].type, format_state(turns[-1].state)) == ("like_show_result", "jackets blue wool")


def test_images_keep_their_index_with_or_without_file(import_entries, tmp_path):
    report, [turn] = import_entries(
        build_system_entry(text="One moment."),
        build_system_entry("xba", "Here."),
        build_system_entry("x" * 15),
        build_user_entry(None),
    )
    unknown, known, local = turn.system.images[:3]
    assert (turn.system.text, len(turn.system.images)) == ("One moment. Here.", 16)
    assert (unknown.has_pixels, unknown.attributes) == (False, {})
    assert (known.has_pixels, known.attributes["colour"]) == (False, "blue")
    assert (local.image, local.read(), local.attributes) == ("../source/images/a.jpg", b"a", {})
    assert list_images_to_classify(turn, report.ontology) == [local]
    assert report.warnings["images beyond a speaker's first 16 in a turn, dropped"] == 2
    assert [product.path.name for product in Dataset(tmp_path / "out").catalog] == ["a.jpg"]


def test_release_imports_without_catalog_and_skips_unparsable_files(write_files, run_import, caplog):
    dialogue = [build_user_entry("Dress shoes in suede for my wife"), build_system_entry(text="Bye")]
    files = {f"v1/{split}/1.json": dialogue for split in ("train", "valid", "test")}
    report, ontology, splits = run_import("mmd", write_files(files | {"v1/train/2.json": "[{", "products/3.json": {}}))
    assert (len(ontology.slots), report.splits) == (7, dict.fromkeys(("train", "dev", "test"), (1, 1)))
    assert [slot_value.like for slot_value in splits["dev"][0].turns[0].state.values()] == [
        ("formal shoes",),
        ("suede",),
        ("women",),
    ]
    assert splits["dev"][0].labels == "rule"
    assert report.warnings["files that do not parse as a dialogue, skipped"] == 1
    assert "2.json" in caplog.text
    assert "derived by rule" in report.format_summary()


def test_ontology_catalog_and_synonyms_options_are_used(write_files, run_import):
    directory = write_files(AUXILIARY_FILES | {"words.json": {"red": ["crimson"]}}, "elsewhere")
    source = write_files({"1.json": [build_system_entry("c"), build_user_entry("Like the 1st but crimson")]})
    options = {"ontology": directory / "ontology.json", "catalog": directory / "catalog.csv"}
    _, _, splits = run_import("mmd", source, synonyms=directory / "words.json", **options)
    assert format_state(splits["train"][0].turns[0].state) == "shirts red"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"v2/train/1.json": []}, "holds both"),
        ({"url2img.txt": "\nhttps://shop.invalid/a\n"}, "url2img.txt:2: expected a URL and a file"),
        ({"v1/train/1.json": "[{"}, "holds no dialogues"),
    ],
)
def test_invalid_release_is_rejected(write_files, get_import_error, files, message):
    assert message in get_import_error("mmd", write_files({"v1/train/1.json": [build_user_entry("Hello")]} | files))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("men’s T-Shirts, tshirt or t shirt", ["men", "t-shirt", "t-shirt", "t-shirt"]),
        ("navy blue sun glasses (knee-length)", ["navy", "sunglasses", "knee length"]),
        ("short shorts", ["short", "shorts"]),
    ],
)
def test_mention_finder_selects_longest_match_with_highest_priority(text, expected):
    mentions = MentionFinder(read_ontology(BUILT_IN_ONTOLOGY)).find_mentions(text)
    assert [referent.value for mention in mentions for referent in mention.referents] == expected
