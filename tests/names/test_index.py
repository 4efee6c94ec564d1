from dataclasses import replace

from samples import marked

import onoma


def index(*markups, **options):
    documents = [marked(markup, id=str(number)) for number, markup in enumerate(markups, 1)]
    return onoma.index_names(documents, **options)


def spellings(*markups, **options):
    return sorted(sorted(entity.spellings) for entity in index(*markups, **options))


def test_a_row_has_its_spellings_counts_and_documents():
    first, second = index("[पटनामे|LOC] [पटना|LOC] [आरा|LOC]", "आज", "[Patna|LOC] [पटना|LOC]")
    assert (first.name, first.label, first.count, first.documents) == ("पटना", "LOC", 4, ["1", "3"])
    assert list(first.spellings.items()) == [("पटना", 2), ("Patna", 1), ("पटनामे", 1)]
    assert second.name == "आरा"


def test_a_surname_belongs_to_the_person_of_its_own_document():
    rows = index("[रमेश यादव|PER] [यादव|PER]", "[सुरेश यादव|PER] [यादव|PER]", "[यादव|PER]")
    assert {row.name: row.documents for row in rows} == {
        "रमेश यादव": ["1"],
        "सुरेश यादव": ["2"],
        "यादव": ["3"],
    }


def test_a_short_name_joins_the_only_full_one_in_the_collection():
    assert len(index("[लोक जनशक्ति पार्टी|ORG]", "[लोजपा|ORG]", "[LJP|ORG]")) == 1
    assert len(index("[रमेश प्रसाद यादव|PER]", "[रमेश यादव|PER]")) == 1
    assert len(index("[रमेश प्रसाद यादव|PER]", "[रमेश यादव|PER]", "[रमेश कुमार यादव|PER]")) == 3


def test_a_link_made_in_one_document_holds_in_another():
    assert spellings("[ग्राम मंडली|ORG] ([उदय|ORG])", "[उदय|ORG]") == [["उदय", "ग्राम मंडली"]]


def test_entities_that_a_file_gives_are_kept():
    document = marked("[मोहन|PER] [बाबा|PER]")
    given = replace(document, spans=[replace(span, entity="x") for span in document.spans])
    assert [row.count for row in onoma.index_names([given])] == [2]


def test_dates_are_left_out_unless_asked_for():
    assert spellings("[मोहन|PER] [सोमार|DAY]") == [["मोहन"]]
    assert spellings("[मोहन|PER] [सोमार|DAY]", labels="DAY") == [["सोमार"]]


def test_aliases_hold_across_documents():
    assert len(index("[हरीश मेहता|PER]", "[बिग बुल|PER]", aliases={"हरीश मेहता": "बिग बुल"})) == 1


def test_the_order_of_documents_does_not_matter():
    markups = ["[दरभंगाक|LOC]", "[दरिभंगा|LOC]", "[Darbhanga|LOC]", "[भाजपा|ORG]", "[बीजेपी|ORG]"]
    assert spellings(*markups) == spellings(*markups[::-1])
    assert len(spellings(*markups)) == 2


def test_a_loose_acronym_holds_only_in_its_own_document():
    assert len(index("[प्रवर्तन निदेशालय|ORG]", "[ईडी|ORG]")) == 1
    assert len(index("[राज्य निर्वाचन आयोग|ORG]", "[आरईसी|ORG]")) == 2
    assert len(index("[सीमा सुरक्षा बल|ORG]", "[बीएसएफ|ORG]", "[एसएसबी|ORG]")) == 3


def test_a_row_is_named_without_an_ending():
    assert [row.name for row in index("[सिसौटियामे|LOC]", "[सिसौटियाक|LOC]")] == ["सिसौटिया"]


def test_one_document_is_a_corpus():
    assert [row.name for row in onoma.index_names(marked("[पटना|LOC]"))] == ["पटना"]
