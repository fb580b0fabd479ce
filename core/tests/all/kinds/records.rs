//! Captions, fields, lists, replays and tables.

use connect4_core::Base;

use super::*;

#[test]
fn a_caption_about_the_mover_is_used_or_refused() {
    // O started, and so moves.
    let swapped = grid(EVEN, [".", "O", "X"]);
    for caption in [
        "O to move",
        "Next: O",
        "O's turn",
        "Turn: o",
        "Player O to play.",
        "O started",
        "O",
        "Last move: X",
    ] {
        reads_as(&format!("{swapped}\n{caption}"), standard(), &[EVEN]);
        reads_as(&format!("{caption}\n{swapped}"), standard(), &[EVEN]);
    }
    reads_as(
        &format!("{swapped}\n\nO to move\n\n{}", grid(ODD, LETTERS)),
        standard(),
        &[EVEN, ODD],
    );
    reads_as(
        &format!("O to move\n{swapped}\nX to move\n{}", grid(EVEN, LETTERS)),
        standard(),
        &[EVEN, EVEN],
    );
    reads_as(
        &format!("{} O to move", format_args!("[{}]", flat(EVEN, [".", "O", "X"]))),
        standard(),
        &[EVEN],
    );
    reads_as(&format!("{}\nPlayer 2 to move", grid(EVEN, ["0", "2", "1"])), standard(), &[EVEN]);
    reads_as(&format!("{}\n2", grid(EVEN, ["0", "2", "1"])), standard(), &[EVEN]);
    reads_as(&format!("{}\n🔴 to move", grid(EVEN, COLOURS)), standard(), &[EVEN]);
    reads_as(&format!("Yellow's turn\n{}", grid(EVEN, [".", "Y", "R"])), standard(), &[EVEN]);
    for unclear in [
        format!("Red plays:\n\n{swapped}"),
        format!("{swapped}\nAu tour des rouges"),
        format!("Your turn\n{swapped}"),
        format!("O am Zug\n{swapped}"),
    ] {
        is_refused(&unclear, standard(), "--to-move");
        reads_as(&unclear, standard().to_move("o".parse().ok()), &[EVEN]);
    }
    reads_as(&format!("Red plays:\n\n{}", grid(ODD, LETTERS)), standard(), &[ODD]);
    is_refused(&grid(EVEN, COLOURS), standard(), "--to-move red or yellow");
    reads_as(&grid(EVEN, ["⚪", "🟡", "🔴"]), standard().to_move("yellow".parse().ok()), &[EVEN]);
    is_refused(&swapped, standard().to_move("red".parse().ok()), "this board's discs are X and O");
    is_refused(&format!("{}\nX to move", grid(ODD, LETTERS)), standard(), "cannot be X's turn");
    is_refused("O to move\n4453", standard(), "X's turn");
}

#[test]
fn fields_are_used_or_refused_but_kaggles_mark_is_only_the_agent() {
    let object = |signs, rest: &str| format!("{{\"board\": [{}], {rest}}}", flat(EVEN, signs));
    for rest in
        ["\"mark\": 2", "\"turn\": 8", "'rows': 6, 'columns': 7, 'inarow': 4", "\"last_move\": 6"]
    {
        reads_as(&object(DIGITS, rest), standard(), &[EVEN]);
    }
    for rest in ["\"to_move\": 2", "\"currentPlayer\": \"O\"", "\"player\": 2"] {
        reads_as(&object(["0", "2", "1"], rest), standard(), &[EVEN]);
    }
    for (rest, cause) in [
        ("\"inarow\": 5", "--connect 5"),
        ("\"configuration\": {\"rows\": 7, \"columns\": 6}", "--rows 7"),
        ("\"win_length\": 3", "--connect 3"),
        ("\"turn\": \"blue\"", "--to-move"),
        ("\"red_to_move\": false", "--to-move"),
    ] {
        is_refused(&object(DIGITS, rest), standard(), cause);
    }
    let five = Options::new(Size::new(6, 7, 5).unwrap());
    assert_eq!(format::parse(&object(DIGITS, "\"inarow\": 5"), five).unwrap().board().ply(), 8);
}

#[test]
fn a_caption_about_the_size_is_checked() {
    let drawing = grid(EVEN, LETTERS);
    reads_as(&format!("Connect Four, 7x6\n{drawing}"), standard(), &[EVEN]);
    for text in [
        format!("Connect 5\n{drawing}"),
        format!("{drawing}\nFive in a row"),
        format!("{drawing}\nX to move\nconnect: 5"),
        format!("6 7 5\n{drawing}"),
        "https://example.org/?pos=44&connect=5".to_owned(),
    ] {
        is_refused(&text, standard(), "--connect 5");
    }
    assert!(matches!(read_with("Games on 8x8\n44\n4453", standard())[..], [Err(_), Err(_)]));
}

#[test]
fn no_part_of_a_board_of_another_size_gets_a_score() {
    for (height, width) in [(7, 7), (5, 7), (7, 8), (8, 8), (6, 8), (5, 6), (4, 5)] {
        let game =
            Game::from_moves(Size::new(height, width, 4).unwrap(), &"12345678"[..width]).unwrap();
        for signs in [LETTERS, DIGITS] {
            let rows = rows(game.board(), signs);
            let labels: Vec<_> = (1..=width).map(|number| number.to_string()).collect();
            for text in [
                drawn(&rows, ["", " ", "", "\n"]),
                drawn(&rows, ["", "", "", "\n"]),
                format!("{}\n{}", labels.join(" "), drawn(&rows, ["", " ", "", "\n"])),
                format!("{}\n{}", drawn(&rows, ["|", "|", "|", "\n"]), labels.join(" ")),
                format!("[{}]", drawn(&rows, ["[", " ", "]", "\n "])),
            ] {
                is_refused(&text, standard(), &format!("--rows {height} --cols {width}"));
            }
        }
    }
    let damaged = grid("1234567", DIGITS).replacen("0 0 0 0 0 0 0", "0 0 0 0 0 0", 1);
    is_refused(&damaged, standard(), "6 cells");
}

#[test]
fn lists_and_links_are_games() {
    for (text, zero_based) in [
        ("[4, 4, 5, 3]", false),
        ("[3 3 4 2]", true),
        ("array([3, 3, 4, 2])", true),
        ("[\n  \"d\",\n  \"d\",\n  \"e\",\n  \"c\"\n]", false),
        ("[\"D_Yellow\", \"D_Red\", \"E_Yellow\", \"C_Red\"]", false),
        ("[(\"red\", 4), (\"yellow\", 4), (\"red\", 5), (\"yellow\", 3)]", false),
        ("x3 o3 x4 o2", true),
        ("{\"moves\": \"4453\", \"first\": \"o\", \"x\": \"easy\"}", false),
        ("https://example.org/en/?pos=4453", false),
        ("example.org/?lang=en&pos=4453#board", true),
        ("4453 -2 12345 678", false),
        ("4453 2 15 0.25", false),
    ] {
        let options = if zero_based { standard().base(Base::Zero) } else { standard() };
        let position = format::parse(text, options).expect(text);
        assert_eq!(position.game().notation(), "4453", "{text}");
    }
    reads_as("[\"4453\", \"44\"]", standard(), &["4453", "44"]);
    let boards = format!("[[{}],\n [{}]]", flat(EVEN, DIGITS), flat(ODD, DIGITS));
    reads_as(&boards, standard(), &[EVEN, ODD]);
    is_refused("[\"D_Red\", \"D_Red\"]", standard(), "not red's turn");
    assert!(matches!(read_with("44 1\n12 4453", standard())[..], [Ok(_), Err(_)]));
    is_refused("44 12 33 21", standard(), "no such column");
    is_refused("12,4453", standard(), "--field");
    is_refused("1......", standard(), "found 1 row of 7 cells");
    assert_eq!(format::parse("4\u{c}4", standard()).unwrap().moves_text(), Some("4 4"));
}

#[test]
fn a_kaggle_replay_is_a_game() {
    let step = |moves: &str| {
        let seen = format!("{{\"board\": [{}], \"mark\": 1}}", flat(moves, DIGITS));
        format!(
            "[{{\"action\": 0, \"observation\": {seen}}}, {{\"observation\": {{\"mark\": 2}}}}]"
        )
    };
    // The last action was refused, and left the board as it was.
    let steps = ["", "4", "44", "445", "445"].map(step).join(",\n");
    for text in [
        format!("{{\"configuration\": {{\"inarow\": 4}}, \"steps\": [{steps}]}}"),
        format!("[{steps}]"),
    ] {
        assert_eq!(format::parse(&text, standard()).unwrap().game().notation(), "445");
    }
    is_refused(&format!("[{},{}]", step(""), step("44")), standard(), "not one move on");
}

#[test]
fn tables_may_have_an_index_and_other_columns() {
    for table in [
        ",moves,score\n0,4453,-2\n1,7,2",
        "id;sequence;eval\n17;4453;-2\n3;7;2",
        "score\tposition\n-2\t4453\n2\t7",
        "moves score nodes\n4453 -2 7\n7 2 1",
        "0,4453,-2\n1,7,2",
    ] {
        reads_as(table, standard(), &["4453", "7"]);
    }
    let names = |stem: &str, count: usize| {
        (1..=count).map(|n| format!("{stem}{n}")).collect::<Vec<_>>().join(",")
    };
    let [even, odd] = [EVEN, ODD].map(|moves| flat(moves, SIGNED));
    let uci = |moves| turned(&rows(&board(moves), ["b", "x", "o"])).concat().join(",");
    for table in [
        format!("{},winner\n{even},0\n{odd},-1", names("pos_", 42)),
        format!("winner,{}\n0,{even}\n-1,{odd}", names("", 42)),
        format!(",{}\n0,{},win\n1,{},loss", names("V", 43), uci(EVEN), uci(ODD)),
        format!("{}\n1,{even},1\n2,{odd},0", names("V", 43)),
        format!("{even},0\n{odd},0"),
        format!("0,{even}\n1,{odd}"),
        format!("n,board,player\n5,\"[{}]\",-1\n9,\"[{odd}]\",-1", flat(EVEN, ["0", "-1", "1"])),
    ] {
        reads_as(&table, standard(), &[EVEN, ODD]);
    }
    for (units, cause) in [("m", "impossible disc counts"), ("-", "no cells"), ("", "no cells")] {
        is_refused(
            &format!("id,{}\nunit{}", names("c", 42), format!(",{units}").repeat(42)),
            standard(),
            cause,
        );
    }
    reads_as(&format!("Cells{}\n{}\n{even}", ",".repeat(41), names("c", 42)), standard(), &[EVEN]);
    is_refused("moves,connect\n4453,5", standard(), "--connect 5");
    for top in ["moves,score\n", ""] {
        let reads = read_with(&format!("{top}about 4453,-2\n{EVEN},2"), standard());
        assert!(matches!(reads[..], [Err(_), Ok(found)] if found == board(EVEN)));
    }
}
