"""The playground in a browser. tests/serving/test_image_server.py runs it with --server."""

from slotwise.data.dataset import Dataset
from tests.interactive.helpers import (
    assert_cross_site_requests_are_refused,
    configure_page,
    find_card,
    run_page_command,
    send_turn,
)


def test_playground_on_a_phone_survives_a_reload_and_a_restart(project, page, tmp_path):
    expect, requested_urls, page_errors = configure_page(page), [], []
    arguments = ["playground", project / "bundles" / "fusion-float", "--catalog", project / "shop"]
    product, colour = Dataset(project / "shop").catalog[0], find_card(page, "colour")
    page.set_viewport_size({"width": 390, "height": 700})
    page.on("request", lambda request: requested_urls.append(request.url))
    page.on("pageerror", lambda error: page_errors.append(error))
    with run_page_command(*arguments) as address:
        page.goto(address)
        expect(page.locator("#reply figure")).to_have_count(4)
        send_turn(page, "  ")
        expect(page.locator("#error")).to_contain_text("Type a message")

        (tmp_path / "terms.pdf").write_text("not an image")
        page.set_input_files("#upload", [tmp_path / "terms.pdf", product.path, product.path])
        expect(page.locator("#error")).to_contain_text("terms.pdf: not a readable")
        page.get_by_role("button", name="Remove").first.click()
        expect(page.locator("#uploads figure")).to_have_count(1)
        send_turn(page, "like this")
        expect(colour).to_contain_text("of turn 1")
        expect(page.locator(".message.user img")).to_have_count(1)

        # A turn that is answered after "New dialogue" is dropped, and typing meanwhile is kept.
        held_routes = []
        page.route("**/turn", lambda route: held_routes.append(route), times=1)
        send_turn(page, "make it yellow instead")
        expect(page.locator("#pending")).to_be_visible()
        expect(page.locator("#send")).to_be_disabled()
        page.fill("#text", "like the second one")
        page.click("#reset")
        expect(page.locator(".message.user")).to_have_count(0)
        with page.expect_response("**/turn"):
            held_routes[0].continue_()
        page.press("#text", "Enter")
        # The tiny model may choose another image, but the marked one must be the source of the state.
        number, caption = page.locator("figure.referenced").inner_text().split("\n", 1)
        expected_colour = caption.strip().split(",")[0]
        expect(colour.locator(".slot-value")).to_have_text(expected_colour)
        expect(page.locator(".message.user")).to_have_text(["like the second one"])

        send_turn(page, "<b>thanks</b>")
        expect(page.locator("#reply")).to_contain_text("Turn 3")
        page.reload()
        expect(page.locator(".message.user").last).to_have_text("<b>thanks</b>")
        expect(colour).to_contain_text(f"photo {number} of turn 1")
        for locator in (page.locator("#send"), colour):
            expect(locator).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert all(url.startswith((address, "data:")) for url in requested_urls)
        assert_cross_site_requests_are_refused(page, f"{address}/turn")

    send_turn(page, "pointed please")
    expect(page.locator("#error")).to_contain_text("does not answer")
    with run_page_command(*arguments, port=address.rpartition(":")[2]):
        page.press("#text", "Enter")
        expect(find_card(page, "shape")).to_contain_text("from “pointed” in turn 3")
        expect(colour.locator(".slot-value")).to_have_text(expected_colour)
    assert not page_errors
