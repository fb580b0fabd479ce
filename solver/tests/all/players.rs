//! The computer players.

use std::time::Duration;

use connect4_core::{Board, Game, Side, Size};
use connect4_solver::{
    Cancel, Computer, Level, Limits, SearchSettings, Strategy as Player, Verdict, Weight,
};
use proptest::prelude::*;

use crate::common::*;

fn searches() -> impl Strategy<Value = Player> {
    (1..5_usize, 1..2000_u64, prop::collection::vec(Weight::RANGE, Weight::ALL.len())).prop_map(
        |(depth, time, weights)| {
            let settings =
                SearchSettings::default().with_depth(depth).with_time(Duration::from_millis(time));
            Player::Search(
                Weight::ALL.iter().zip(weights).fold(settings, |settings, (&weight, value)| {
                    settings.with_weight(weight, value)
                }),
            )
        },
    )
}

fn thinking_players() -> impl Strategy<Value = Player> {
    prop_oneof![prop::sample::select(&Player::LEVELS[1..]), searches()]
}

fn choose(player: Player, board: &Board, seed: u64, limits: &Limits) -> usize {
    Computer::with_config(seed, bare())
        .choose(player, board, limits)
        .expect("a move")
        .column
        .number()
}

/// Plays a game out between X's and O's players.
fn play(players: [Player; 2], start: Board, seed: u64) -> Game {
    let (mut game, mut computer) = (Game::new(start), Computer::new(seed));
    while let Some(choice) =
        computer.choose(players[game.board().to_move().index()], game.board(), &Limits::none())
    {
        game.play(choice.column).expect("a legal move");
    }
    game
}

#[test]
fn a_lost_game_is_still_defended() {
    let game = Game::from_moves(size(3, 4, 3), "313").unwrap();
    for &player in Player::LEVELS[1..].iter().chain(&["search:depth=9".parse().unwrap()]) {
        assert!(
            (0..20).all(|seed| choose(player, game.board(), seed, &Limits::none()) == 3),
            "{player}"
        );
    }
}

#[test]
fn random_is_uniform_over_the_legal_moves() {
    let (board, mut computer, mut counts) = (board("444444"), Computer::new(1), [0; 7]);
    for _ in 0..6000 {
        counts[computer.choose(Player::Random, &board, &Limits::none()).unwrap().column.index()] +=
            1;
    }
    let fair = |(index, count): (usize, &i32)| {
        if index == 3 { *count == 0 } else { (900..1100).contains(count) }
    };
    assert!(counts.iter().enumerate().all(fair), "{counts:?}");
}

#[test]
fn games_vary_with_the_seed_and_repeat_with_it() {
    let game = |seed| {
        play([Player::Easy, Player::Medium], Board::new(Size::STANDARD, Side::X), seed).notation()
    };
    assert_eq!(game(1), game(1));
    assert!((0..20).map(game).collect::<std::collections::HashSet<_>>().len() >= 18);
}

#[test]
fn the_lower_levels_form_a_ladder() {
    for pair in Player::LEVELS[..3].windows(2) {
        let winner = |seed: u64| {
            play(
                [pair[0], pair[1]],
                Board::new(Size::STANDARD, Side::BOTH[seed as usize % 2]),
                seed,
            )
            .board()
            .winner()
        };
        let wins = (0..200).filter(|&seed| winner(seed) == Some(Side::O)).count();
        assert!(wins >= 140, "{} won {wins}", pair[1]);
    }
}

#[test]
fn perfect_has_a_move_ready_and_does_not_call_a_guess_proved() {
    let cancel = Cancel::default();
    cancel.cancel();
    for size in [Size::STANDARD, size(26, 26, 4), size(7, 9, 5)] {
        let board = Board::new(size, Side::O);
        let choice = Computer::with_config(1, bare())
            .choose(Player::Perfect, &board, &Limits::none().cancelled_by(&cancel))
            .unwrap();
        assert!(board.landing(choice.column).is_ok() && choice.proved.is_none());
    }
    assert!(Computer::new(1).choose(Player::Perfect, &board("1212121"), &Limits::none()).is_none());
}

#[test]
fn wrong_player_text_names_the_cause() {
    for (text, cause) in [
        ("strong", "there is no player `strong`"),
        ("search:depth=0", "depth must be a number from 1"),
        ("search:time=nan", "time must be"),
        ("search:centre=5000", "centre must be a number from -1000 to 1000"),
        ("search:luck=1", "no setting `luck`"),
    ] {
        let error = text.parse::<Player>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_thinking_player_wins_at_once_or_else_blocks(
        player in thinking_players(),
        size in (1..=9_usize, 1..=12_usize, 1..=5_usize).prop_map(|(rows, cols, connect)| size(rows, cols, connect)),
        seed: u64,
        hurried: bool,
    ) {
        let limits = Limits::none().within(if hurried { Duration::ZERO } else { Duration::from_millis(2) });
        let mut computer = Computer::with_config(seed, bare());
        for board in play([Player::Random; 2], Board::new(size, Side::O), seed).boards() {
            let urgent = [board.to_move(), board.to_move().opponent()].map(|side| board.winning_moves(side).collect::<Vec<_>>());
            if let Some(urgent) = urgent.iter().find(|columns| !columns.is_empty()) {
                let column = computer.choose(player, &board, &limits).unwrap().column;
                prop_assert!(urgent.contains(&column), "{player} played {column} in\n{board}");
            }
        }
    }

    #[test]
    fn perfect_plays_a_best_move_and_sets_the_hardest_problem(
        game in games(prop::sample::select(vec![Size::STANDARD, size(5, 4, 4), size(4, 5, 3)]), 2..=11),
        seed: u64,
    ) {
        let (board, mut minimax) = (game.board(), Minimax::default());
        let choice = Computer::with_config(seed, bare()).choose(Player::Perfect, board, &Limits::none()).unwrap();
        let (score, played) = (minimax.score(board), board.after(choice.column)?);
        prop_assert_eq!(choice.proved.map(|score| score.value()), Some(score));
        prop_assert_eq!(-minimax.score(&played), score);
        if score <= 0 && board.winning_moves(played.to_move()).next().is_none() {
            let equals: Vec<_> = board.children().filter(|(_, child)| -minimax.score(child) == score).collect();
            let mut answers = |child: &Board| child.children().filter(|(_, next)| minimax.score(next) == score).count();
            prop_assert_eq!(Some(answers(&played)), equals.iter().map(|(_, child)| answers(child)).min());
        }
    }

    #[test]
    fn player_text_round_trips(player in thinking_players()) {
        prop_assert_eq!(player.to_string().parse(), Ok(player));
        prop_assert_eq!(format!("{player:#}").parse(), Ok(player));
    }

    #[test]
    fn any_player_text_is_read_or_refused_printably(text in "(search:)?((depth|time|centre|.{0,3})=?(.{0,3}|-?[0-9.e]{1,30}),?){0,3}") {
        let shown = text.parse::<Player>().map_or_else(|error| error.to_string(), |player| player.to_string());
        prop_assert!(!shown.contains(char::is_control));
    }
}

#[test]
fn the_perfect_player_keeps_a_win_that_it_has_no_time_to_measure() {
    let board = *Game::from_moves(size(7, 9, 4), "39744522579111342676987153").unwrap().board();
    let limits = || Limits::none().nodes(100_000);
    let proved = bare_solver().solve(&board, &limits()).unwrap_err().bounds().unwrap();
    assert_eq!(proved.verdict(), Some(Verdict::Win));
    for seed in 0..8 {
        let chosen = Computer::with_config(seed, bare()).choose(Player::Perfect, &board, &limits());
        let child = board.after(chosen.unwrap().column).unwrap();
        assert_eq!(bare_solver().solve_weak(&child, &Limits::none()), Ok(Verdict::Loss));
    }
}

#[test]
fn every_level_plays_on_any_board_and_from_4_up_never_misses_a_win_in_one() {
    let mut computer = Computer::new(1);
    for level in Level::all() {
        let strategy: Player = format!("level:{level}").parse().unwrap();
        let mut choose = |board: &Board| {
            computer.choose(strategy, board, &Limits::none().nodes(5000)).unwrap().column
        };
        for size in [size(1, 1, 4), size(3, 3, 1), size(7, 9, 5), size(20, 20, 6)] {
            assert!(choose(&Board::new(size, Side::O)).index() < size.cols());
        }
        let misses = (0..100).filter(|_| choose(&board("121212")) != column(1)).count();
        assert_eq!(misses == 0, level.number() >= 4, "level {level}");
    }
    assert!(["level:0", "level:13", "level:x"].iter().all(|text| text.parse::<Player>().is_err()));
}
