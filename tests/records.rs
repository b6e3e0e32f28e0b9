//! Records that people and other programs write: lists of moves, PDN and OpenTafl.

use std::fs;

use hunt::game::{Collection, Opened, Record, RecordFormat, Seat, Strength};
use hunt::{ErrorKind, Game, Match, Setup};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::common::{folder_with, hunt_in};

const CLUB: &str = r#"% Two games, as an old program wrote them.
[Event "The \"Spring\" cup [B]"]
[White "Anna"] [Black "Bram"]
[GameType "20,W,10,10,N2,0"]
[Result "2-0"]
{Before the start.}
01.33-28 17-22!? 02.28x17 11x22 (12x21 {also (often) played} 3. 31-26 (3. 39-33)) 3. 39-33 $1
3... 06- 11 2-0

[Event "A problem"]
[FEN "B:W27,18,K32:B9-10,K14."]
1... 14x23 *
"#;

const TAFL: &str = "[event:Pub night]\n[result:-1]
[rules:dim:7 name:Brandub surf:n atkf:n ks:w cenh: cenhe: starti:/3t3/7/7/t1TK3/7/1t5/2T4/]
[start-comment:Two lines,\nof comment.]

1. Kd4-d3 b2-b3
[Out.|1. A guard]
1b.1.1a. ..... a4-a3
[|Not this.]
2. Kd3-c3 d7-d3xKc3++
";

fn open(name: &str, text: &str, index: usize) -> Opened {
    Collection::read(name, text.as_bytes()).open(index, None).unwrap()
}

fn list(start: &Match, text: &str) -> Opened {
    Collection::read("list.txt", text.as_bytes()).open(0, Some(start)).unwrap()
}

fn rounds(opened: &Opened) -> String {
    assert!(opened.damage.is_none(), "{:?}", opened.damage);
    opened.record.play().rounds().join(" ")
}

fn winner(opened: &Opened) -> Option<String> {
    opened.record.play().outcome()?.winner().map(String::from)
}

fn refusal(name: &str, text: &str) -> String {
    let error = Collection::read(name, text.as_bytes()).open(0, None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rules);
    error.render(400, false).unwrap()
}

#[test]
fn a_list_may_have_numbers_comments_and_an_ending() {
    let start = Game::open("bagh-chal").unwrap().start();
    for (text, won) in [
        ("b1 a1xc1 c3", None),
        ("\u{feff}1. B1 a1 - c1 {oops}\r\n2. c3 ; safer\r\n", None),
        ("# notes\n1) b1, a1c1?! 2) c3 *", None),
        ("1 b1 a1xc1\n2 c3\n0-1", Some("Tigers")),
        ("1.b1 1...a1×c1 2.c3 (2. b2) resigns", Some("Goats")),
        ("b1\na1xc1\nc3\nResult: the Tigers win.", Some("Tigers")),
    ] {
        let opened = list(&start, text);
        assert_eq!(rounds(&opened), "1. b1 a1xc1 2. c3", "{text}");
        assert_eq!(winner(&opened).as_deref(), won, "{text}");
    }
}

#[test]
fn a_list_leaves_out_done_and_forced_passes() {
    let game = Game::open("fanorona").unwrap();
    let start = game.start_from("White white=c2 black=e2,g2,d4,i5").unwrap();
    assert_eq!(rounds(&list(&start, "c2-d2A d4-d3A")), "1. c2xd2,done d4xd3");

    let rules = "(game (board (grid 4 1)) (players A B) (stalemate B pass)
        (piece a (owner A) (start a1) (moves (step))) (piece b (owner B) (start d1)))";
    let start = Game::from_source(rules, &Setup::new()).unwrap().start();
    assert_eq!(rounds(&list(&start, "a1-b1 b1-c1")), "1. a1-b1 pass 2. b1-c1");
}

#[test]
fn a_damaged_record_is_read_as_far_as_it_is_sound() {
    let start = Game::open("bagh-chal").unwrap().start();
    for (rest, why) in [
        ("c1 a5-a4 1-0", "c1 is taken by a tiger"),
        ("{never c3", "never closed"),
        ("((( c3 )", "never closed"),
        (") c3", "closes nothing"),
        ("/FEN \"W:W1\"/", "another position"),
    ] {
        let opened = list(&start, &format!("b1 a1xc1 {rest}"));
        assert_eq!((opened.record.play().move_count(), winner(&opened)), (2, None));
        assert!(opened.damage.unwrap().render(200, false).unwrap().contains(why), "{rest}");
    }
}

#[test]
fn pdn_gives_its_games_with_their_tags_comments_and_positions() {
    let games = Collection::read("club.txt", CLUB.as_bytes());
    assert_eq!((games.format(), games.count()), (RecordFormat::Pdn, 2));
    assert_eq!(games.titles(), [r#"Anna – Bram, The \"Spring\" cup [B], 2-0"#, "A problem, *"]);
    let [first, second] = [0, 1].map(|index| games.open(index, None).unwrap());
    assert_eq!(rounds(&first), "1. f4-e5 c7-d6 2. e5xc7 b8xd6 3. g3-f4 a9-b8");
    assert_eq!(winner(&first).as_deref(), Some("White"));
    assert_eq!(first.record.comments_after(2), ["!?"]);
    assert_eq!(second.record.play().game().title(), "English Draughts");
    assert_eq!(rounds(&second), "1. c5xe3");
    assert_eq!(games.open(2, None).unwrap_err().kind(), ErrorKind::UnknownName);

    // All of it outlasts a saved game.
    let saved = Record::from_text("club.game", &first.record.to_string()).unwrap();
    insta::assert_snapshot!(saved.to_pdn().unwrap() + &second.record.to_pdn().unwrap(), @r#"
    [Event "The \"Spring\" cup [B]"]
    [White "Anna"]
    [Black "Bram"]
    [Result "2-0"]
    [GameType "20,W,10,10,N2,0"]

    {Two games, as an old program wrote them.} {Before the start.} 1. 33-28 17-22!?
    2. 28x17 11x22 (12x21 {also (often) played} 3. 31-26 (3. 39-33)) 3. 39-33 $1
    6-11 2-0
    [Event "A problem"]
    [Result "*"]
    [GameType "21,B,8,8,N1,0"]
    [FEN "B:W18,27,K32:B9,10,K14"]

    1. 14x23 *
    "#);
}

#[test]
fn pdn_says_which_rules_are_lacking() {
    assert!(refusal("a.pdn", "[GameType \"25\"] 1. c3-d4").contains("rules of Russian draughts"));
    assert!(refusal("a.pdn", "[GameType \"20,W,12,12,N2,0\"]").contains("lacks the rules"));
    assert!(
        refusal("a.pdn", "[FEN \"W:W21-32:B1-12\"] 1. c3-d4 d6-e5").contains("has no GameType")
    );
    assert!(refusal("a.pdn", "[FEN \"W:W51:B1\"]").contains("`51` is not a point"));
    assert!(refusal("a.pdn", " \n").contains("no game"));
}

#[test]
fn a_result_that_the_rules_contradict_is_reported() {
    let opened = open("a.pdn", "[GameType \"20\"][FEN \"W:W28:B23\"] 28x19 0-2", 0);
    assert_eq!(winner(&opened).as_deref(), Some("White"));
    assert!(opened.warnings[0].starts_with("the record says that Black wins"));
}

#[test]
fn a_capture_with_the_same_ends_as_another_is_written_in_full() {
    let head = "[GameType \"20\"][FEN \"W:WK47:B14,19,29,31,42,5\"]";
    let damage = open("a.pdn", &format!("{head} 1. 47x36"), 0).damage.unwrap();
    let damage = damage.render(200, false).unwrap();
    assert!(damage.contains("47x38x24x13x36") && damage.contains("47x38x20x9x36"), "{damage}");
    for route in ["47x38x24x13x36", "47x33x24x13x36", "47x24x36"] {
        let pdn = open("a.pdn", &format!("{head} 1. {route}"), 0).record.to_pdn().unwrap();
        assert!(pdn.ends_with("\n1. 47x38x24x13x36 *\n"), "{pdn}");
    }
}

#[test]
fn random_games_come_back_from_pdn() {
    for (name, seed) in [("draughts", 1), ("draughts", 2), ("english-draughts", 3)] {
        let (mut play, mut rng) = (Game::open(name).unwrap().start(), Pcg64::seed_from_u64(seed));
        while play.move_count() < 150 || play.is_mid_turn() {
            let Some(chosen) = play.moves().choose(&mut rng).cloned() else { break };
            play.try_play(&chosen).unwrap();
        }
        let pdn = Record::new(play.clone(), [Seat::Person; 2], Strength::default()).to_pdn();
        let again = open("again.pdn", &pdn.unwrap(), 0);
        assert_eq!(again.record.play().position(), play.position());
        assert_eq!((again.record.play().outcome(), again.warnings), (play.outcome(), vec![]));
    }
}

#[test]
fn only_a_game_of_draughts_is_written_as_pdn() {
    let record = |game: Game, moves: &str| list(&game.start(), moves).record;
    // As in a game that was saved before the board had numbers.
    let older = "(game (extends \"draughts\") (board (checkers 10 10)))";
    let older = record(Game::from_source(older, &Setup::new()).unwrap(), "d4-e5");
    assert!(older.to_pdn().unwrap().ends_with("\n1. 32-28 *\n"));
    let other = record(Game::open("bagh-chal").unwrap(), "b1").to_pdn();
    assert_eq!(other.unwrap_err().kind(), ErrorKind::NotAllowed);
}

#[test]
fn an_opentafl_record_finds_its_game_and_its_start() {
    let opened = open("night.txt", TAFL, 0);
    assert!(opened.record.play().game().full_title().contains("plain-throne"));
    assert_eq!(rounds(&opened), "1. d4-d3 b2-b3 2. d3-c3 d7xd3");
    assert_eq!(opened.record.comments_after(2), ["1. A guard"]);
    assert_eq!(opened.record.comments_after(3), [""; 0]);
    assert!(opened.warnings[0].starts_with("the record says that the Defenders win"));

    let rows = include_str!("../games/records/formats.txt").lines();
    for row in rows.filter_map(|row| row.strip_prefix("opentafl | ")) {
        let (rules, words) = row.split_once(" | ").unwrap();
        let opened = open("a.otg", &format!("[rules:{rules}]"), 0);
        let setup = words.split(' ').skip(1).fold(Setup::new(), Setup::variant);
        let game = Game::open_with(words.split(' ').next().unwrap(), &setup).unwrap();
        assert_eq!(opened.record.play().game().full_title(), game.full_title());
        assert_eq!(opened.warnings, [""; 0]);
    }
}

#[test]
fn opentafl_rules_that_differ_are_named_and_never_give_another_board() {
    assert!(refusal("a.otg", "[rules:dim:11 ber:c]").contains("berserk moves (`ber:c`)"));
    assert!(refusal("a.otg", "[rules:dim:13]").contains("a board of this size (`dim:13`)"));
    assert!(refusal("a.otg", "[rules:dim:11 start:/5c5/]").contains("the piece `c`"));

    // No game is exact here, and only the second nearest spares the king on his throne.
    let throne = "[rules:dim:7 surf:n ks:c cenh: cenhe: start:/4t2/7/7/2tK3/7/7/7/] 1. e1-e4";
    assert_eq!(rounds(&open("a.otg", throne, 0)), "1. e1-e4");

    let strong = TAFL.replace("ks:w", "ks:s").replace("xKc3++", "");
    let opened = open("a.otg", &strong, 0);
    assert!(opened.warnings[0].contains("how the king is captured (`ks:s`)"));
    assert_eq!(opened.record.play().move_count(), 3);
    assert!(opened.damage.unwrap().render(200, false).unwrap().contains("captures on c3"));
}

#[test]
fn every_beginning_of_a_record_is_read_or_refused() {
    let start = Game::open("draughts").unwrap().start();
    for (name, text) in [("a.pdn", CLUB), ("a.otg", TAFL)] {
        for length in (0..text.len()).step_by(7) {
            let games = Collection::read(name, &text.as_bytes()[..length]);
            assert_eq!(games.titles().len(), games.count());
            if let Ok(opened) = games.open(0, Some(&start).filter(|_| name == "a.pdn")) {
                assert!(opened.record.play().move_count() <= 6);
            }
        }
    }
}

#[test]
fn the_commands_open_a_record_and_never_write_over_it() {
    let files = [("club.pdn", CLUB), ("list.txt", "1. b1 {a gift} a1xc1")];
    let folder = folder_with(&files);
    let hunt =
        |words: &str, input| hunt_in(folder.path(), &words.split(' ').collect::<Vec<_>>(), input);

    assert!(hunt("replay club.pdn --list", "").ok().ends_with("   2  A problem, *\n"));
    assert!(hunt("replay club.pdn", "").stderr.contains("first of 2 games"));
    assert!(hunt("replay club.pdn --number 2 --format pdn", "").ok().contains("1. 14x23"));
    assert!(hunt("replay list.txt", "").refused().contains("--game GAME"));
    assert!(hunt("replay list.txt --game bagh-chal", "").ok().contains("b1.\n; a gift\n"));
    let review = hunt("review list.txt --game bagh-chal --set meal=1 --level 1 --no-proof", "");
    assert!(review.ok().contains("b1"));

    let resume = "play --resume list.txt --game bagh-chal --format json";
    assert!(hunt(resume, "c3\nundo\nundo\n").ok().contains(r#""last":"c3""#));
    assert!(hunt(&format!("{resume} --save ./list.txt"), "").refused().contains("cannot save"));
    hunt(&format!("{resume} --save new.game"), "c3\n").ok();
    let saved = fs::read_to_string(folder.path().join("new.game")).unwrap();
    assert!(saved.ends_with("1. b1 ; a gift\n   a1xc1\n2. c3\nend\n"), "{saved}");
    assert_eq!(hunt("replay new.game --game bagh-chal", "").status, 2);
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn rules_that_are_lacking_are_shown_where_the_record_names_them() {
    let folder = folder_with(&[("russian.pdn", "[GameType \"25\"]\n1. c3-d4\n")]);
    let report = hunt_in(folder.path(), &["replay", "russian.pdn"], "").refused();
    insta::assert_snapshot!(report);
}

#[test]
fn a_list_of_moves_finds_the_games_that_it_fits() {
    let titles = |text: &str| -> Vec<String> {
        let starts = Collection::read("moves.txt", text.as_bytes()).fitting_games(0);
        starts.iter().map(|start| start.game().title().to_owned()).collect()
    };
    let draughts = Game::open("draughts").unwrap();
    assert_eq!(titles("1. 33-28 17-22 2. 28x17"), [draughts.title()]);
    assert_eq!(titles("milk, eggs and bread"), [""; 0]);
}
