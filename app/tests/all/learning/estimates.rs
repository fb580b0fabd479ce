//! What the coach says on a board that it cannot solve.

use connect4_app::view::Block;
use connect4_app::{Answer, Command, Effect, Job, Question, Request, Thinker};
use connect4_core::{Board, Game, Side, Size};
use connect4_solver::{Bounds, Computer, Config, Estimate, Limits, Strategy, Verdict};

use super::{Player, Seat};

fn game(moves: &str) -> Game {
    Game::from_moves(Size::new(12, 12, 4).expect("a size"), moves).expect("a game")
}

fn player_at(moves: &str) -> Player {
    let mut player = Player::new();
    player.thinker = Thinker::new(1, &Config::default().any_board());
    for side in Side::BOTH {
        player.app.run(Command::Seat(side, Seat::Human)).expect("a seat");
    }
    player.run(Command::Start(Box::new(game(moves))));
    player
}

#[test]
fn a_hint_an_analysis_and_a_review_name_one_column_and_one_chance() {
    const NODES: u64 = 5000;
    let board = *game("6,7,7,6").board();
    let time = vec![std::time::Duration::from_millis(1500)];
    let longer = game("6,7,7,6,1");
    let review = Question::Review {
        start: board,
        moves: longer.moves()[4..].to_vec(),
        passes: time,
        nodes: NODES,
    };
    let analysis = Question::Analyze(board, vec![std::time::Duration::from_millis(10)], NODES);
    let mut thinker = Thinker::new(1, &Config::default().any_board());
    let mut named = Vec::new();
    for question in [Question::Hint(board, NODES), analysis, review] {
        thinker.think(question, &Limits::none(), &mut |answer| {
            named.push(match answer {
                Answer::Hint(hint) => (hint.choice.column, hint.chance.unwrap()),
                Answer::Verdicts(verdicts) => verdicts.chances().next().unwrap(),
                Answer::Review(review) => {
                    let estimated = review.moves()[0].estimated.clone().unwrap();
                    (estimated.best[0], estimated.best_chance)
                }
                other => panic!("{other:?}"),
            });
        });
    }
    assert_eq!(named, [named[0]; 3]);
}

#[test]
fn thinking_longer_is_offered_with_an_estimate_and_asks_again_with_more_nodes() {
    let mut player = player_at("6,7");
    assert!(!player.app.can(&Command::ThinkLonger));
    player.run(Command::Ask(Request::Hint));
    player.sees("looks best, but that is not proved. Its estimated chance is");
    let is_offer =
        |block: &Block| matches!(block, Block::Controls(own) if own[0].label == "Think longer");
    assert!(player.view().coach.iter().any(is_offer));

    let mut nodes_asked = |command| {
        player.app.run(command).unwrap();
        player.app.take_effects().into_iter().find_map(|effect| match effect {
            Effect::Think(Job { question: Question::Hint(_, nodes), .. }) => Some(nodes),
            _ => None,
        })
    };
    assert_eq!(nodes_asked(Command::ThinkLonger), Some(4 * Estimate::USUAL_NODES));
    assert_eq!(nodes_asked(Command::Undo), None);
    assert_eq!(nodes_asked(Command::Ask(Request::Hint)), Some(Estimate::USUAL_NODES));
}

/// The hint's own solver gets next to no nodes, so only the computer's proof can show the win.
#[test]
fn a_hint_keeps_a_win_that_was_proved_without_its_score() {
    let size = Size::new(7, 9, 4).expect("a size");
    let limits = || Limits::none().nodes(60_000);
    let mut player = Computer::new(1);
    let mut found = 0;
    for _ in 0..60 {
        let mut board = Board::new(size, Side::X);
        while let Some(choice) = player.choose(Strategy::Medium, &board, &Limits::none())
            && board.ply() < 24
        {
            board.play(choice.column).unwrap();
        }
        let proved = Computer::new(2).proved_move(&board, &limits());
        if proved.is_some_and(|(_, worth)| worth.exact().is_none() && worth.lower.value() > 0) {
            let mut thinker = Thinker::new(1, &Config::default());
            let answer = thinker.hint_from(&mut Computer::new(2), board, 1, &limits());
            let Answer::Hint(hint) = answer else { panic!("{answer:?}") };
            assert_eq!(hint.bounds.and_then(Bounds::verdict), Some(Verdict::Win), "{board}");
            found += 1;
        }
    }
    assert!(found >= 3, "{found}");
}

#[test]
fn an_unproved_hint_is_marked_as_an_estimate_and_a_proved_one_is_not() {
    for (moves, is_estimated) in [("6,7", true), ("1,2,1,2,1,2", false)] {
        let mut player = player_at(moves);
        player.run(Command::Ask(Request::Hint));
        let scene = player.view().scene;
        assert_eq!((scene.suggested.len(), scene.is_suggestion_estimated), (1, is_estimated));
    }
}
