//! `ledger book`. What needs a browser is in `scripts/book`.

use std::fs;

use crate::support::{CATALOG, Folder, PLAYS, Ran};

fn book(folder: &Folder) -> Ran {
    folder.ledger(&["book", ".", "--out", "site"])
}

const ASSETS: [&str; 5] = ["book.css", "book.js", "minisearch.js", "search.js", "sheet.js"];

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("site")).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn names_but_assets(folder: &Folder) -> Vec<String> {
    names(folder).into_iter().filter(|name| !ASSETS.contains(&name.as_str())).collect()
}

/// What a page says uses the declaration on a line.
fn uses<'a>(page: &'a str, anchor: &str) -> &'a str {
    let (_, rest) = page.split_once(&format!("class=\"line noted\" id=\"{anchor}\"")).unwrap();
    rest.split_once("</details>").unwrap().0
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
            "<a href=\"game-play.html#game-play-3.play\">A spark costs 40</a>",
            "ledger check 'my game.ledger'",
        ],
    );
    holds(
        &folder.read("site/game-play.html"),
        &["<a href=\"my-game.html#my-game-ledger-17\">Spark</a>", "Cost Mana 40", "100 → 60"],
    );
}

#[test]
fn a_declaration_lists_the_rows_plays_and_rules_that_use_it() {
    let folder = Folder::with_plays(
        "row Cheap \"Thrift pays\" Thrifty\n\
         play Cheap \"Named\"\n  make m Mage\n  apply Thrifty to m\n  expect m.Mana = 100\n\
         play \"Unnamed\"\n  make m Miser\n  act m Spark at m\n  expect m.Mana = 72\n\
         play \"Unrelated\"\n  make m Mage\n  act m Spark at m\n  expect m.Mana = 60\n",
    );
    let miser = "archetype Miser like Mage\n  has Thrifty\n";
    folder.write("game.ledger", &format!("{CATALOG}{miser}"));
    book(&folder).exits(0);
    let page = folder.read("site/game.html");
    let thrifty = uses(&page, "game-ledger-25");
    holds(thrifty, &["2 plays, 1 rule", ">Thrift pays<", ">Named<", ">Unnamed<", "has Thrifty"]);
    assert!(!thrifty.contains("Unrelated"), "{thrifty}");
}

#[test]
fn a_mod_counts_the_plays_that_reload_it() {
    let folder = Folder::with_plays(
        "play \"Plain\"\n  make m Mage\n  expect m.Mana = 100\n\
         play \"Modded\"\n  make m Mage\n  reload \"mod.ledger\"\n  expect m.Mana = 100\n",
    );
    folder.write("mod.ledger", "include \"game.ledger\"\nitem Gem\n");
    book(&folder).exits(0);
    let page = folder.read("site/mod.html");
    holds(&page, &[">1 play, 3 steps, all passing<", ">Modded<"]);
    assert!(!page.contains(">Plain<"), "{page}");
}

#[test]
fn a_histogram_is_titled_by_its_step() {
    let folder = Folder::with_plays(
        "play \"Luck\" over 200 seeds\n  make m Mage\n  act m Gamble at m\n  \
         expect mean m.Health = 96.5 within 1\n",
    );
    book(&folder).exits(0);
    let page = folder.read("site/game-play.html");
    let (_, caption) = page.split_once("class=\"histogram\"><figcaption>").unwrap();
    holds(caption.split_once("</figcaption>").unwrap().0, &[">mean<", ">Health<", "200 runs"]);
}

#[test]
fn the_site_is_the_same_wherever_it_is_built_from() {
    let folder = Folder::empty();
    folder.write("common/base.ledger", CATALOG);
    folder.write("content/game.ledger", "include \"../common/base.ledger\"\n");
    folder.write("content/game.play", &PLAYS.replace("= 60", "= 61"));
    folder.write(
        "content/fault.play",
        "catalog game.ledger\nplay \"A fault names its file\"\n  make m Mage\n  \
         deal 1 / (m.Mana - 100) to m\n  expect fault\n",
    );
    folder.write("content/broken.ledger", "damage Nothing\n");
    folder.ledger(&["book", "content", "--out", "site"]).exits(1);
    let absolute = folder.path("content");
    folder.ledger(&["book", absolute.to_str().unwrap(), "--out", "again"]).exits(1);
    for name in names(&folder) {
        let (one, other) = (format!("site/{name}"), format!("again/{name}"));
        assert_eq!(folder.read(&one), folder.read(&other), "{name}");
    }
    holds(&folder.read("again/fault-play.html"), &["division by zero"]);
    holds(&folder.read("again/game-play.html"), &[" game.play:7", ">../common/base.ledger:"]);
}

#[test]
fn titles_and_comments_stay_text() {
    let text = "</script></title><img src=x> & <!--";
    let folder = Folder::with_plays(&format!(
        "row R \"{text}\" Spark\n# {text}\nplay R \"{text}\"\n  expect 1 = 2 # {text}\n"
    ));
    folder.write("game.ledger", &format!("# {text}\n# `{text}`\n\n# {text}\n{CATALOG}"));
    folder.ledger(&["book", ".", "--out", "site", "--title", text]).exits(1);
    for (name, scripts) in [("index.html", 4), ("game.html", 1), ("game-play.html", 1)] {
        let page = folder.read(&format!("site/{name}"));
        holds(&page, &[">&lt;/script&gt;&lt;/title&gt;&lt;img src=x&gt; &amp; &lt;!--</h"]);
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
    let link = "<li class=\"bad\"><a href=\"game-play.html#game-play-3.play\">A spark costs 40<";
    holds(&folder.read("site/index.html"), &[badge, link]);
    holds(&folder.read("site/game.html"), &[badge, link]);
    holds(&folder.read("site/game-play.html"), &["class=\"line failed\" id=\"game-play-7\""]);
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
    holds(&folder.read("site/lost-play.html"), &[">1 error<", "A spark costs 40"]);
    holds(&folder.read("site/index.html"), &["href=\"lost-play.html\">Lost: plays<"]);
}

#[test]
fn each_file_has_a_page_and_like_names_do_not_collide() {
    let folder = Folder::empty();
    folder.write("index.ledger", "include \"parts/life.ledger\"\ndamage Life\n");
    folder.write("parts/life.ledger", "pool Life max 9\n");
    folder.write("a/b.ledger", "# First\n");
    folder.write("A-B.ledger", "# Second\n");
    book(&folder).exits(0).says("Wrote 4 pages");
    let expected = ["a-b-2.html", "a-b.html", "index-2.html", "index.html", "parts-life.html"];
    assert_eq!(names_but_assets(&folder), expected);
    let link = "<a href=\"parts-life.html#parts-life-ledger-1\">Life</a>";
    holds(&folder.read("site/index-2.html"), &[link, ">no plays<"]);
    holds(uses(&folder.read("site/parts-life.html"), "parts-life-ledger-1"), &["damage Life"]);
}

#[test]
fn a_file_of_someone_elses_is_never_overwritten() {
    for name in ["index.html", "game.html", "game-play.html"].into_iter().chain(ASSETS) {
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
    assert_eq!(names_but_assets(&folder), ["copy.html", "index.html", "new.html", "notes.txt"]);
}

#[test]
fn a_file_in_place_of_the_folder_is_a_wrong_call() {
    let folder = Folder::game();
    folder.ledger(&["book", "game.ledger", "--out", "site"]).exits(2).says("give the folder");
    assert!(!folder.path("site").exists());
}

#[test]
fn labels_and_texts_stand_beside_their_declaration_and_are_searched() {
    let folder = Folder::empty();
    folder.write(
        "game.ledger",
        "ability Zap\n  label \"<b>Jolt\"\nextend ability Zap\n  text \"Stings.\"",
    );
    book(&folder).exits(0);
    let page = folder.read("site/game.html");
    holds(uses(&page, "game-ledger-1"), &["&lt;b&gt;Jolt <small>ability.Zap.label", "Stings."]);
    holds(&folder.read("site/index.html"), &[r"\u003cb>Jolt · Stings."]);
}
