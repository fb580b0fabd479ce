//! What the coach shows in a review, and after a game.

use connect4_coach::review::Review;
use connect4_solver::{Computer, Strategy};

use super::*;

/// Two people have played these moves.
fn after(moves: &str) -> Player {
    let mut player = Player::new();
    player.run(Command::Seat(Side::O, Seat::Human));
    game(moves).moves().into_iter().for_each(|column| player.run(Command::Drop(column)));
    player
}

#[test]
fn a_review_finds_no_fault_with_a_cards_move() {
    for moves in ["44437", "415"] {
        let mut player = after(moves);
        player.run(Command::Show(Mode::Review));
        player.run(Command::Browse(moves.len()));
        player.sees("It wins in 18 moves.");
        let view = player.view();
        assert!(view.scene.faulted.is_none() && view.scene.suggested.is_empty());
        let all = format!(
            "{} {:?}",
            view.headline,
            view.panel.iter().find(|block| matches!(block, Block::Moves(..)))
        );
        assert!(all.contains("no error") && !all.contains("naccuracy") && !all.contains('?'));
    }
}

#[test]
fn advice_starts_with_the_deciding_move_and_blames_only_a_flaw_for_leaving_the_repertoire() {
    let [mut blamed, mut spared] = [0, 0];
    for seed in 0..12 {
        let mut game = Game::default();
        let mut computer = Computer::new(seed);
        let strategy = |ply| if ply < seed { Strategy::Perfect } else { Strategy::Medium };
        while let Some(choice) =
            computer.choose(strategy(game.board().ply() as u64), game.board(), &Limits::none())
        {
            game.play(choice.column).unwrap();
        }
        let mut player = after(&game.notation());
        let review = Review::of(&game, &mut player.solver, &Limits::none()).unwrap();
        player.sees(&review.summary(Voice::default()));
        player.run(Command::Show(Mode::Review));
        player.run(Command::Browse(0));
        let panel = words(&player.view().panel);
        let (before, advice) =
            panel.split_once(&review.summary(Voice::default())).expect("the deciding move");
        assert!(!before.contains("to remember"), "{panel}");
        for played in review.moves() {
            let is_blamed =
                advice.contains(&format!("In place of {}", played.title(Voice::default())));
            assert!(!is_blamed || played.is_flawed(), "{panel}");
            let card = Repertoire::standard().find(&played.board);
            let leaves = card.is_some_and(|(_, answer)| answer != played.column);
            blamed += usize::from(is_blamed);
            spared += usize::from(leaves && !played.is_flawed());
        }
    }
    assert!(blamed > 0 && spared > 0, "{blamed} {spared}");
}
