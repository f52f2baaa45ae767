//! `ledger book`. What needs a browser is in `scripts/book/site.test.js`.

use std::fs;

use crate::support::{CATALOG, Folder, PLAYS, Ran};

fn book(folder: &Folder) -> Ran {
    folder.ledger(&["book", ".", "--out", "site"])
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("site")).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[track_caller]
fn holds(page: &str, texts: &[&str]) {
    for text in texts {
        assert!(page.contains(text), "no `{text}` in:\n{page}");
    }
}

#[test]
fn a_page_has_a_title_a_badge_links_an_explanation_and_commands() {
    let folder = Folder::empty();
    folder.write("my game.ledger", &format!("# Sparks\n# All about `Mana`.\n\n{CATALOG}"));
    folder.write("game.play", &PLAYS.replace("game.ledger", "\"my game.ledger\""));
    book(&folder).exits(0).ends_with("1 play, 4 steps, all passing");
    holds(
        &folder.read("site/my-game.html"),
        &[
            "<h1>Sparks</h1>",
            "All about <code>Mana</code>.",
            ">1 play, 4 steps, all passing<",
            "<a href=\"#my-game-ledger-17\">Spark</a>",
            "Cost Mana 40",
            "m.Mana = 60 after line 6",
            "ledger check 'my game.ledger'",
        ],
    );
}

#[test]
fn titles_and_comments_stay_text() {
    let text = "</script></title><img src=x> & <!--";
    let folder = Folder::with_plays(&format!(
        "row R \"{text}\" Spark\n# {text}\nplay R \"{text}\"\n  expect 1 = 2 # {text}\n"
    ));
    folder.write("game.ledger", &format!("# {text}\n# `{text}`\n\n# {text}\n{CATALOG}"));
    folder.ledger(&["book", ".", "--out", "site", "--title", text]).exits(1);
    for (name, scripts) in [("site/index.html", 2), ("site/game.html", 0)] {
        let page = folder.read(name);
        holds(&page, &["<h1>&lt;/script&gt;&lt;/title&gt;&lt;img src=x&gt; &amp; &lt;!--</h1>"]);
        assert!(!page.contains("<img"), "{page}");
        assert_eq!(page.matches("</script>").count(), scripts);
        assert_eq!(page.matches("<!--").count(), 1, "only the signature is a comment");
    }
}

#[test]
fn a_failing_play_makes_a_page_that_says_so() {
    let folder = Folder::game();
    folder.edit("game.play", "= 60", "= 61");
    book(&folder).exits(1).says("game.play:7").ends_with("1 play, 4 steps, 1 failing");
    let badge = "<span class=\"badge bad\">1 play, 4 steps, 1 failing</span>";
    holds(&folder.read("site/index.html"), &[badge]);
    holds(&folder.read("site/game.html"), &[badge, "class=\"line failed\" id=\"game-play-7\""]);
}

#[test]
fn an_error_takes_the_place_of_a_passing_badge() {
    let folder = Folder::game();
    book(&folder).exits(0);
    folder.edit("game.ledger", "cost Mana", "cost Manna");
    book(&folder).exits(1).says("Manna").never_says("passing");
    let page = folder.read("site/game.html");
    holds(&page, &[">1 error<", ">1 play file not run<", "game.ledger:17"]);
    assert!(!page.contains("passing") && !folder.read("site/index.html").contains("passing"));
}

#[test]
fn a_play_file_without_its_catalog_still_has_a_page() {
    let folder = Folder::empty();
    folder.write("lost.play", PLAYS);
    book(&folder).exits(1);
    holds(&folder.read("site/lost.html"), &["<h1>Lost</h1>", ">1 error<", "A spark costs 40"]);
}

#[test]
fn parts_are_shown_where_they_are_included_and_like_names_do_not_collide() {
    let folder = Folder::empty();
    folder.write("index.ledger", "include \"parts/life.ledger\"\ndamage Life\n");
    folder.write("parts/life.ledger", "pool Life max 9\n");
    folder.write("a/b.ledger", "# First\n");
    folder.write("A-B.ledger", "# Second\n");
    book(&folder).exits(0).says("Wrote 3 pages");
    let expected =
        ["a-b-2.html", "a-b.html", "book.css", "index-2.html", "index.html", "search.js"];
    assert_eq!(names(&folder), expected);
    let link = "<a href=\"#parts-life-ledger-1\">Life</a>";
    holds(&folder.read("site/index-2.html"), &[link, "id=\"parts-life-ledger-1\"", ">no plays<"]);
}

#[test]
fn a_file_of_someone_elses_is_never_overwritten() {
    for name in ["index.html", "game.html", "book.css", "search.js"] {
        let folder = Folder::game();
        folder.write(&format!("site/{name}"), "mine");
        book(&folder).exits(2).says(name).says("was not written by `ledger book`");
        assert_eq!(folder.read(&format!("site/{name}")), "mine");
        assert_eq!(names(&folder), [name]);
    }
    let folder = Folder::game();
    folder.write("site", "mine");
    book(&folder).exits(2).says("site is not a folder");
}

#[cfg(unix)]
#[test]
fn a_link_in_the_way_is_left_alone() {
    let folder = Folder::game();
    fs::create_dir(folder.path("site")).unwrap();
    std::os::unix::fs::symlink("../nowhere", folder.path("site/index.html")).unwrap();
    book(&folder).exits(2);
    assert!(folder.path("site/index.html").is_symlink() && !folder.path("nowhere").exists());
}

#[test]
fn only_its_own_outdated_pages_are_removed() {
    let folder = Folder::empty();
    folder.write("old.ledger", CATALOG);
    book(&folder).exits(0);
    folder.write("site/copy.html", &folder.read("site/old.html"));
    folder.write("site/notes.txt", "mine");
    fs::rename(folder.path("old.ledger"), folder.path("new.ledger")).unwrap();
    book(&folder).exits(0);
    let expected = ["book.css", "copy.html", "index.html", "new.html", "notes.txt", "search.js"];
    assert_eq!(names(&folder), expected);
}

#[test]
fn a_file_in_place_of_the_folder_is_a_wrong_call() {
    let folder = Folder::game();
    folder.ledger(&["book", "game.ledger", "--out", "site"]).exits(2).says("give the folder");
    assert!(!folder.path("site").exists());
}
