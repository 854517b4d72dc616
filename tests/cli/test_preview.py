import pytest

TABLE = "Nr,Headline,Body,Date\n1,Cholera,In Beira,14/03/2024\n2,=Measles,In Kano,31/02/2024\n"


def test_it_shows_the_columns_the_documents_and_the_rejections(tocsin):
    done = tocsin("preview", "-", "--id-column", "nr", input=TABLE)
    assert all(shown in done.stdout for shown in ("text from 'Body'", "id from 'Nr'", "2024-03-14", "In Beira"))
    assert "stdin, line 3: '31/02/2024' is not a date" in done.stderr


@pytest.mark.parametrize("name", ["rejects.csv", "rejects.jsonl"])
def test_rejected_rows_can_be_mended_and_sent_again_under_their_source(tocsin, tmp_path, name):
    (table := tmp_path / "reports.csv").write_text(TABLE)
    rejects = tmp_path / name
    assert len(tocsin.json("preview", table, "--rejects", rejects)) == 1
    assert b",=Measles" not in rejects.read_bytes()
    rejects.write_bytes(rejects.read_bytes().replace(b"31/02", b"21/02"))
    mended = {"title": "=Measles", "text": "In Kano", "published": "2024-02-21", "source": {"name": "reports.csv"}}
    assert tocsin.json("preview", rejects) == [mended]


def test_the_rejects_file_never_overwrites_an_input(tocsin, tmp_path):
    (table := tmp_path / "reports.csv").write_text(TABLE)
    assert "overwrite" in tocsin("preview", table, "--rejects", table, status=1).stderr
    assert table.read_text() == TABLE


def test_an_unreadable_file_fails_the_command_after_the_others_are_read(tocsin, tmp_path):
    (bad := tmp_path / "bad.txt").write_bytes(b"caf\xe9")
    (good := tmp_path / "good.txt").write_text("Cholera")
    done = tocsin("preview", bad, good, "--json", status=1)
    assert ("--encoding" in done.stderr, "Cholera" in done.stdout) == (True, True)


def test_a_line_that_is_no_row_stays_text_in_a_table_of_rejects(tocsin, tmp_path):
    rejects = tmp_path / "rejects.csv"
    tocsin("preview", "-", "--input-format", "jsonl", "--rejects", rejects, input='{"text": "Flu"}\n=1+1,"x\n')
    assert rejects.read_text("utf-8-sig").splitlines()[1].startswith('"\'=1+1,""x",stdin,')


def test_a_column_of_prose_that_is_not_read_is_named(tocsin):
    table = "Headline,What happened,Paper\nCholera,Four people have died of it in Beira this week,Diário\n"
    assert "'What happened' holds the text" in tocsin("preview", "-", input=table).stderr
    done = tocsin("preview", "-", "--text-column", "what happened", "--source-column", "paper", "--json", input=table)
    assert (done.stderr, "Diário" in done.stdout, "Beira" in done.stdout) == ("", True, True)


def test_a_mistyped_command_is_answered_with_the_nearest(tocsin):
    assert "Did you mean 'preview'?" in tocsin("perview", status=2).stderr
