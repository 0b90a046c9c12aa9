import pytest

from slotwise import Catalog
from slotwise.common.errors import SlotwiseError
from slotwise.data.check import check_dataset
from slotwise.data.dataset import Dataset
from slotwise.simulate.dataset import simulate
from tests.formats.shop.helpers import format_table, list_images, list_variants

URL = "https://cdn.shop.invalid/files/w_400,h_400"
SHOPIFY_HEADER = (
    "Handle¦Title¦Vendor¦Product Category¦Type¦Option1 Name¦Option1 Value¦Option2 Name¦Option2 Value¦Variant Price"
    "¦Image Src¦Variant Image¦Status¦Fabric (product.metafields.shopify.fabric)¦Body (HTML)"
)
SHOPIFY_TEMPLATE_HEADER = (
    "URL handle¦Title¦Vendor¦Product category¦Type¦Option1 name¦Option1 value¦Option2 name¦Option2 value¦Price"
    "¦Product image URL¦Variant image URL¦Status¦Fabric (product.metafields.shopify.fabric)¦Description"
)
SHOPIFY_ROWS = [
    f"polo¦Polo¦Arno¦¦Polo¦Color¦Teal¦Size¦S¦30.00¦{URL}/a.png?v=1¦{URL}/b.png?v=2¦active¦cotton"
    f'¦<p>2" hem,\n"{"x" * 140_000}"',
    f"polo¦¦¦¦¦¦Teal¦¦M¦30.00¦{URL}/b.png?v=1¦{URL}/b.png?v=2",
    f"polo¦¦¦¦¦¦Rust¦¦S¦32.00¦{URL}/c.png?v=1¦{URL}/a.png?v=1",
    f"boot¦Boot¦Brisa¦Apparel > Shoes > Boots¦¦Shoe size¦'38¦Select Colour:¦Tan¦90¦{URL}/d.png¦¦active¦suede; wool",
    f"boot¦¦¦¦¦¦¦¦¦¦{URL}/e.png",
    f"mug¦Mug¦Arno¦Uncategorized¦Mug¦Title¦Default Title¦¦¦1.250¦{URL}/f.png¦¦draft",
]
WOOCOMMERCE_HEADERS = [
    "\ufeffID¦Type¦SKU¦Name¦Published¦Regular price¦Categories¦Images¦Parent"
    "¦Attribute 1 name¦Attribute 1 value(s)¦Attribute 2 name¦Attribute 2 value(s)",
    "ID¦Typ¦Artikelnummer¦Name¦Veröffentlicht¦Regulärer Preis¦Kategorien¦Bilder¦Übergeordnetes Produkt"
    "¦Attribut 1 Name¦Attribut 1 Wert(e)¦Attribut 2 Name¦Attribut 2 Wert(e)",
    "ID¦Type¦UGS¦Nom¦Publié¦Tarif régulier¦Catégories¦Images¦Parent"
    "¦Nom de l’attribut 1¦Valeur(s) de l’attribut 1 ¦Nom de l’attribut 2¦Valeur(s) de l’attribut 2 ",
    "ID¦Tipo¦SKU¦Nombre¦Publicado¦Precio normal¦Categorías¦Imágenes¦Superior"
    "¦Nombre del atributo 1¦Valor(es) del atributo 1¦Nombre del atributo 2¦Valor(es) del atributo 2",
]
WOOCOMMERCE_ROWS = [
    f"5¦variation¦¦Cap - Teal¦1¦12,5¦¦{URL}/a.png¦CAP¦Color¦Teal¦Size¦",
    f"1¦variable¦cap¦Cap¦1¦¦Sale, Brands > Arno > Kids Line, Men > Caps¦{URL}/a.png, {URL}/b.png"
    "¦¦Size¦S, M¦Color¦Teal, Rust",
    "6¦variation, virtual¦¦Cap - Rust¦1¦14¦¦¦id:1¦Size¦S¦Color¦Rust",
    f"2¦simple¦¦Tote¦1¦40¦Bags\\, Totes > New In¦{URL}/c.png¦¦Farbe¦Teal, Rust¦pa_size¦38\\,5",
    f"3¦simple¦¦Sample¦'-1¦5¦Uncategorized¦{URL}/d.png",
    "7¦variation¦¦Sock - Teal¦1¦3¦¦¦id:9¦Color¦Teal",
]
MERCHANT_ROWS = [
    f"1¦Skirt S¦{URL}/a.png¦{URL}/b.png,{URL}/c.png¦1,250.00 SEK¦Women > Skirts¦2271¦Teal¦S¦G",
    f"2¦Skirt M¦{URL}/a.png¦¦1,300 SEK¦Women > Skirts¦2271¦Teal¦M¦G",
    f'3¦"Ava" wrap¦{URL}/d.png¦¦89.50 SEK¦¦Apparel > Scarves¦Teal/Rust',
]
MERCHANT_HEADER = (
    "id¦title¦image_link¦additional_image_link¦price¦product_type¦google_product_category¦color¦size¦item_group_id"
)


def format_feed(start, item_tag, end):
    items = []
    for row in MERCHANT_ROWS:
        cells = zip(MERCHANT_HEADER.split("¦"), row.split("¦"), strict=False)
        fields = [
            f"<g:{name}>\n<![CDATA[{one}]]></g:{name}>"
            for name, cell in cells
            for one in cell.replace(",https", "¦https").split("¦")
        ]
        items.append(
            f"<{item_tag}><id>tag:0</id>{''.join(fields)}<g:shipping><g:price>0 SEK</g:price></g:shipping></{item_tag}>"
        )
    return start + "".join(items) + end


@pytest.mark.parametrize("header", [SHOPIFY_HEADER, SHOPIFY_TEMPLATE_HEADER])
def test_shopify_export(import_shop, out, header):
    report = import_shop(format_table(header, *SHOPIFY_ROWS), "abcdef")
    assert list(report.ontology.slots) == ["type", "colour", "size", "material", "brand", "price"]
    assert report.ontology.visual_slots == {"type", "colour", "material"}
    assert list_images(out) == {
        "a": "polo polo rust cotton arno 32",
        "b": "polo polo teal cotton arno 30",
        "c": "polo polo cotton arno",
        "d": "boot boots tan brisa 90",
        "e": "boot boots tan brisa 90",
        "f": "mug mug arno 1.25",
    }
    assert list_variants(out) == [
        "polo b.png polo teal s cotton arno 30",
        "polo b.png polo teal m cotton arno 30",
        "polo a.png polo rust s cotton arno 32",
        "boot d.png boots tan 38 suede|wool brisa 90",
    ]
    assert len({(product.id, product.split) for product in report.catalog}) == 3


@pytest.mark.parametrize("header", WOOCOMMERCE_HEADERS)
def test_woocommerce_export(import_shop, out, header):
    import_shop(format_table(header, *WOOCOMMERCE_ROWS), "abcd")
    assert list_images(out) == {"a": "1 caps teal 12.5", "b": "1 caps", "c": "2 bags, totes 40", "d": "3 5"}
    assert list_variants(out) == [
        "1 a.png caps teal s 12.5",
        "1 a.png caps teal m 12.5",
        "1 b.png caps rust s 14",
        "2 c.png bags, totes teal|rust 38,5 40",
        "9 - - teal - 3",
    ]


MERCHANT_FEEDS = {
    "feed.csv": format_table(MERCHANT_HEADER, *MERCHANT_ROWS),
    "titles.csv": format_table(MERCHANT_HEADER.replace("_", " ").title(), *MERCHANT_ROWS, separator=";"),
    "repeated.csv": format_table(
        MERCHANT_HEADER + "¦additional_image_link",
        MERCHANT_ROWS[0].replace(f",{URL}/c.png", "") + f"¦{URL}/c.png",
        *MERCHANT_ROWS[1:],
    ),
    "unquoted.txt": "\n".join([MERCHANT_HEADER, *MERCHANT_ROWS]).replace("¦", "\t") + "\t\t\n",
    "rss.xml": format_feed('\n <?xml version="1.0"?><rss><channel><title>Shop</title>', "item", "</channel></rss>"),
    "atom": format_feed('<feed xmlns="http://www.w3.org/2005/Atom" xmlns:g="urn:g">', "entry", "</feed>"),
}


@pytest.mark.parametrize("name", MERCHANT_FEEDS)
def test_merchant_feed(import_shop, out, name):
    price = import_shop(MERCHANT_FEEDS[name], "abcd", name).ontology.slots["price"]
    assert (price.type, price.range, price.unit, price.values) == ("number", True, "SEK", [])
    expected_images = {
        "a": "G skirts teal",
        "b": "G skirts teal 1250",
        "c": "G skirts teal 1250",
        "d": "3 scarves 89.5",
    }
    assert list_images(out) == expected_images
    assert list_variants(out)[1:] == ["G a.png skirts teal m 1300", "3 d.png scarves teal|rust - 89.5"]


@pytest.mark.parametrize(
    ("name", "content", "expected_message"),
    [
        ("a.xml", "\n<rss>\n<item><g:title>R&B</g:title></item></rss>", "a.xml:3: not valid XML"),
        ("a.xml", "<urlset><url/></urlset>", "has no <item> or <entry>"),
        ("a.xml", '<?xml version="1.0" encoding="x"?><rss/>', "unsupported XML encoding"),
        ("a.csv", format_table(SHOPIFY_HEADER), "holds no rows"),
        ("a.csv", format_table(SHOPIFY_HEADER, "a¦A"), "no product has a type, an option or a price"),
        ("a.csv", 'name,price\nA,"1,250"\nB,30\n', "a.csv:2: the ',' in the price '1,250' may be decimal"),
    ],
)
def test_invalid_export_is_rejected(write_files, get_import_error, name, content, expected_message):
    assert expected_message in get_import_error("catalog", write_files({name: content}) / name)


def test_export_without_image_files_is_searchable(import_shop, out):
    report = import_shop(format_table(SHOPIFY_HEADER, *SHOPIFY_ROWS))
    assert "add --download" in report.format_summary()
    assert not Dataset(out).catalog
    [match] = Catalog(out).search({"size": {"like": ["m"]}, "price": {"like": ["..50"]}}).products
    assert (match.name, match.image) == ("Polo", None)


@pytest.mark.parametrize("image_names", ["abcdef", ""])
def test_imported_shop_passes_check_before_and_after_simulate(import_shop, out, tmp_path, image_names):
    import_shop(format_table(SHOPIFY_HEADER, *SHOPIFY_ROWS), image_names)
    for dataset in (Dataset(out), simulate(out, tmp_path / "dialogues", dialogues=30)):
        assert [diagnostic for diagnostic in check_dataset(dataset) if diagnostic.is_error] == []
        assert all(product.attributes.keys().isdisjoint(["size", "brand"]) for product in dataset.catalog)
        assert len(Catalog(dataset)) == 2


def test_slot_options_select_options_and_columns(import_shop, out):
    content = format_table(SHOPIFY_HEADER, *SHOPIFY_ROWS)
    with pytest.raises(SlotwiseError, match="did you mean 'status'"):
        import_shop(content, slots=["stats"])
    import_shop(content, "abcdef", slots=["color=Color", "Status"], image_column="Image Src")
    assert list_variants(out) == ["polo b.png teal active", "polo a.png rust active", "boot d.png tan active"]


def test_size_chart_is_dropped_and_does_not_join_splits(import_shop):
    rows = [f"{name}¦{name}¦¦¦Tee¦¦¦¦¦5¦{URL}/{name}.png; {URL}/z.png" for name in "abcdef"]
    report = import_shop(format_table(SHOPIFY_HEADER, *rows), "abcdefz")
    assert [product.path.stem for product in report.catalog] == list("abcdef")
    assert len({product.split for product in report.catalog}) == 3


def test_file_name_of_two_urls_labels_no_image(import_shop, out):
    rows = [f"{n}¦{n}¦¦¦{n}¦¦¦¦¦5¦{URL}/{path}.png" for n, path in (("tee", "1/a"), ("cap", "2/a"), ("mug", "b"))]
    import_shop(format_table(SHOPIFY_HEADER, *rows), "ab")
    assert list_images(out) == {"b": "mug mug 5"}


def test_footer_and_ids_from_a_spreadsheet_change_nothing(import_shop, out):
    rows = [row.replace("¦", ".0¦", 1) for row in WOOCOMMERCE_ROWS[1:3]]
    report = import_shop(format_table(WOOCOMMERCE_HEADERS[0], *rows, "Total"))
    assert list_variants(out) == ["1 - caps rust s 14"]
    assert report.warnings["rows without any value or image, dropped"] == 1
