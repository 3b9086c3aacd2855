"""Plays in TEI."""

import pytest

from speakingparts import Pipeline
from speakingparts.errors import InputError

EDITION = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><particDesc><listPerson>
<person xml:id="george" sex="FEMALE"><persName>George</persName></person>
<person xml:id="mary"><persName>Mary</persName><sex value="1"/></person>
<personGrp xml:id="MAIDS.1" sex="F"><name>MAIDS.1_Loft</name></personGrp>
</listPerson></particDesc></teiHeader><text><front><castList>
<castItem><role>George Tarn</role><roleDesc>a painter</roleDesc></castItem>
</castList></front><body><div type="act" n="2"><div type="scene"><head>Scene III. A loft.</head>
<sp who="#george"><speaker>Geo.</speaker><l>Is it dry,</l><l>or <hi>n</hi>ot?<note>Sic.</note></l>
<stage>Enter Mary.</stage><p>You are late.</p></sp>
<sp who="#mary"><p>I <choice><sic>rna</sic><corr>ran</corr></choice>.</p></sp>
<sp who="#george #mary"><speaker>Both.</speaker><p>Look!</p></sp>
<sp who="#MAIDS.1"><speaker>FIRST MAID</speaker><ab><w>Rain</w>
<pc>,</pc><c> </c><w>madam</w></ab></sp>
<sp><p>A song.</p></sp>
</div></div></body></text></TEI>"""


def test_speeches_with_their_lines_and_headings(play):
    work = play(EDITION, "loft.xml")
    assert [(t.speaker, t.text, t.line, t.sub_scene) for t in work.turns] == [
        ("George", "Is it dry, or not?", 9, 0),
        ("George", "You are late.", 10, 1),
        ("Mary", "I ran.", 11, 1),
        ("Both", "Look!", 12, 1),
        ("FIRST MAID", "Rain, madam", 13, 1),
    ]
    assert {turn.heading for turn in work.turns} == {"ACT 2, SCENE III"}
    assert work.notes == ("Left out 1 speech(es) without a speaker.",)


@pytest.mark.parametrize("method", ["best", "published"])
def test_the_stated_sex_settles_the_gender(save, method):
    george, mary, both, maid = Pipeline(method).read(save("loft.xml", EDITION)).characters
    assert (george.gender, george.aliases, mary.gender) == ("female", ("George Tarn",), "male")
    assert george.evidence == "stated by the TEI edition"
    assert not both.named and not maid.named


def test_two_persons_of_one_name_stay_two(play):
    work = play(EDITION.replace("<persName>Mary", "<persName>George"), "loft.xml")
    assert [(c.name, c.named) for c in work.characters[:2]] == [
        ("George", True),
        ("George (2)", True),
    ]


def test_utf_16_is_read_as_it_declares(save):
    path = save("loft.xml", EDITION.replace("UTF-8", "UTF-16").encode("utf-16"))
    assert len(Pipeline().parse(path).turns) == 5


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (
            "<TEI><text><body><p>It was a wet spring.</p></body></text></TEI>",
            "does not read as a play",
        ),
        (EDITION[:-40], "not valid XML"),
        ('<!DOCTYPE TEI [<!ENTITY a "b">]><TEI>&a;</TEI>', "declares entities"),
        ("<TEI>" + "<div>" * 300 + "</div>" * 300 + "</TEI>", "nested"),
        ("<recipes><soup/></recipes>", "does not read as a play"),
    ],
    ids=["prose", "cut short", "entities", "deep", "other XML"],
)
def test_refusals_give_the_true_cause(save, xml, cause):
    with pytest.raises(InputError, match=cause):
        Pipeline().parse(save("loft.xml", xml), kind="play")
