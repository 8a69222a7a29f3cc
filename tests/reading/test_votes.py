"""Simulated votes, in the forms that arenas and judges write them."""

import json

import pandas as pd
import pytest
from reading.reading_checks import choices, kinds, means

from planner._errors import InputError
from planner._reading import read_results, votes_of

PAIRS = [("gpt", "llama"), ("llama", "qwen"), ("qwen", "gpt"), ("gpt", "qwen")]
EXPECTED = [[*pair, share] for pair, share in zip(PAIRS, (1, 0, 0.5, 0.5), strict=True)]


def table(header, winners, pairs=PAIRS):
    return f"{header}\n" + "".join(f"{a},{b},{won}\n" for (a, b), won in zip(pairs, winners, strict=True))


def votes(results):
    return votes_of(results).drop(columns="cluster").to_numpy().tolist()


ARENA = table("model_a,model_b,winner", ["model_a", "model_b", "tie", "tie (bothbad)"])
FORMS = {
    "arena": ARENA,
    "letters": table("Model A,Model B,Winner", ["A", "b", "Draw", "both_bad"]),
    "sides": table("left,right,winner", ["left", "right", "tie", "neither"]),
    "buttons": table("left_model,right_model,vote", ["leftvote", "rightvote", "tievote", "bothbad_vote"]),
    "names": table("system_a,system_b,preference", ["GPT", "qwen", "tie", "tie"]),
    "numbered": table("model_1,model_2,winner", ["model_1", "2", "tie", "tie (inconsistent)"]),
    "verdicts": table("model_a,model_b,verdict", ["[[A]]", "B is better", "A=B", "tie"]),
    "one-hot": table(
        "model_a,model_b,winner_model_a,winner_model_b,winner_tie", ["1,0,0", "0,1,0", "0,0,1", "0,0,1"]
    ),
    "joined, with gaps": ARENA.replace("qwen,gpt", "\nmodel_a,model_b,winner\ngpt,qwen,\nqwen,gpt"),
    "json": json.dumps(
        [
            {"model_a": a, "model_b": b, "winner": won, "conversation_a": [{"role": "user", "content": "Hi"}]}
            for (a, b), won in zip(PAIRS, ["model_a", "model_b", "tie", "tie"], strict=True)
        ]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_votes(write, form):
    results = read_results(write(FORMS[form]))
    assert votes(results) == EXPECTED
    assert tuple(votes_of(results)["model_b"].cat.categories) == results.models == ("gpt", "llama", "qwen")
    assert votes_of(results)["cluster"].tolist() == [0, 1, 2, 3]


def test_votes_are_described_as_votes(write):
    results = read_results(pd.read_csv(write(ARENA)))
    assert "3 systems, 4 votes and no clusters" in str(results)
    assert "gpt: 3 votes, won 1, tied 2, lost 0" in str(results)
    assert means(results) == pytest.approx({"gpt": 2 / 3, "llama": 0, "qwen": 2 / 3})


def test_votes_from_several_files_are_all_kept(folder):
    results = read_results(folder({"1.csv": ARENA, "2.csv": ARENA, "3.csv": FORMS["sides"]}))
    assert votes(results) == EXPECTED * 3


def test_a_voter_as_the_cluster(write):
    path = write(table("model_a,model_b,winner,judge", ["a,ana", "b,bo", "tie,ana", "tie,"]))
    assert "votes-share" in kinds(read_results(path))
    assert votes_of(read_results(path, cluster_column="judge"))["cluster"].tolist() == [0, 1, 0, 2]


def test_a_vote_needs_both_its_systems(write):
    assert votes(read_results(write(ARENA), systems=["gpt", "llama"])) == EXPECTED[:1]
    results = read_results(write(ARENA + "gpt,GPT,model_a\n"))
    assert (votes(results), kinds(results)) == (EXPECTED, ["against-itself"])


def test_systems_called_a_and_b(write):
    pairs = [("A", "B"), ("B", "C"), ("C", "A")]
    as_sides = read_results(write(table("model_a,model_b,winner", "BAA", pairs)))
    as_names = read_results(write(table("model_a,model_b,winner", "BCA", pairs)))
    assert [votes_of(each)["share"].tolist() for each in (as_sides, as_names)] == [[0, 1, 1], [0, 0, 0]]


def test_bare_numbers_are_asked_about(write):
    path = write(table("model_a,model_b,winner", [1, 0, 0.5, 0.5]))
    first, second = (votes_of(read_results(path, **each))["share"].tolist() for each in choices(path))
    assert (first, second) == ([1, 0, 0.5, 0.5], [0, 1, 0.5, 0.5])


def test_scores_beside_a_winner_are_still_a_wide_table(write):
    results = read_results(write("item,model_a,model_b,winner\n1,1,0,model_a\n2,1,1,tie\n"))
    assert (votes_of(results), means(results)) == (None, {"model_a": 1, "model_b": 0.5})


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({"v.csv": ARENA + "gpt,llama,qwen\n"}, {}, "row 6 .* 'qwen', which is not 'gpt', 'llama'"),
        ({"v.csv": "model_a,model_b,winner\ngpt,gpt,a\n"}, {}, "two different systems"),
        ({"v.csv": FORMS["one-hot"] + "gpt,qwen,0.3,0.3,0.4\n"}, {}, "Row 6 .* just one"),
        ({"v.csv": ARENA, "s.csv": "id,score\n1,1\n"}, {}, "Read them apart"),
        ({"v.csv": ARENA}, {"stratum_column": "winner"}, "stratum_column='winner' does not apply"),
        ({"v.csv": table("a,b,winner,n", ["a,1", "a,-1", "a,1", "a,1"])}, {"attempts_column": "n"}, "Row 3"),
    ],
)
def test_bad_votes_are_named_with_the_cause(folder, files, options, cause):
    with pytest.raises(InputError, match=cause):
        read_results(folder(files), **options)


@pytest.mark.parametrize(
    "table",
    [
        "id,A,B,label,accuracy\n1,cat,dog,A,1\n2,cat,dog,B,0\n",
        "id,model_a,model_b,winner,correct\n1,gpt,qwen,model_a,1\n2,gpt,qwen,tie,0\n",
    ],
    ids=["multiple choice", "a test of a judge"],
)
def test_two_sides_are_not_always_votes(write, table):
    assert means(read_results(write(table))) == {"results": 0.5}


def test_systems_may_be_numbered(write):
    results = read_results(write("model_a,model_b,winner\n" + "100,200,model_a\n200,300,300\n" * 4))
    assert votes(results) == [["100", "200", 1], ["200", "300", 0]] * 4
