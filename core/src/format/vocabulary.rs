//! Every field name and caption that is understood. Nothing outside this table gives an answer.

use std::sync::LazyLock;

use Meaning::*;

use super::phrase::Phrase;
use crate::text::fields::plain_name;

/// What a caption or a field says of the side that it names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Moves,
    Started,
    MovedLast,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Board,
    Moves,
    /// Moves as an environment records them, which is nearly always from 0.
    Actions,
    /// A board or moves, or perhaps only a remark or a serial number.
    Position,
    /// Where the moves start from. It is never the position, but it may contradict it.
    Start,
    /// An object whose fields count as those of the object around it.
    Settings,
    Side(Role),
    /// The same where it names a side in words. A number is a column.
    SideOrColumn(Role),
    /// The mover, or in a log of moves the side that has just moved.
    Player,
    /// It is about the sides, and does not say who moves.
    AboutSides,
    Rows,
    Columns,
    LineLength,
    /// Rows and columns, in either order.
    Shape,
    /// The number of the first column.
    Base,
    /// Columns that can be played, or should be. A 0 among them shows how columns are counted.
    OpenColumns,
    /// A flag for each column that the observer may play.
    Mask,
    Score,
    /// One move, as in a row of a log.
    OneMove,
    /// A number here names no side, whatever the name's words suggest.
    Number,
    /// Nothing here bears on the position.
    Irrelevant,
    /// Rules that are not ours.
    OtherGame,
}

/// A meaning, the names of the fields that have it, and the phrases that do.
///
/// Names are matched whole, without case or punctuation. They also serve in a caption of the form
/// `NAME: VALUE`. Phrases are separated by `|`, and `phrase` describes their notation.
#[rustfmt::skip]
const TABLE: &[(Meaning, &str, &str)] = &[
    (Board, "board grid cells", ""),
    (Moves, "moves movestring movelist movesequence movehistory history sequence seq", ""),
    (Actions, "actions actionhistory", ""),
    (Position, "observation obs state gamestate boardstate position pos", ""),
    (Start, "start opening setup fen initial startposition initialposition startingposition \
        startboard initialboard", ""),
    (Settings, "configuration config conf settings rules", ""),
    (Side(Role::Moves), "tomove toplay togo toact onmove mover stm sidetomove playertomove \
        colortomove colourtomove sidetoplay playertoplay nexttomove nexttoplay turn whoseturn \
        playerturn playersturn nextturn currentturn turnplayer nextplayer nextside nextcolor \
        nextcolour currentplayer curplayer currplayer currentplayerid currentside currentcolor \
        currentcolour activeplayer activeside activecolor activecolour currentmark nextmark \
        next current active",
        "SIDE (? is? next? to move/play/go/act now/next? | SIDE is? on move/turn | SIDE moves \
        | now? it? is/s? now? SIDE s? turn/move/go now? | it? is/s? SIDE s? turn to move/play \
        | SIDE moves/plays/goes/is next/now | SIDE next | SIDE is? up next? \
        | next/current/active player/turn/side/up? is? SIDE | turn of/for? SIDE \
        | to move/play SIDE | side/player to move/play is? SIDE | waiting for SIDE \
        | your move/turn (? SIDE | SIDE your move/turn \
        | SIDE to? move/play and win/draw | SIDE to? move/play and win in N moves?"),
    (SideOrColumn(Role::Moves), "nextmove", ""),
    (Side(Role::Started), "first starter started starts firstplayer startingplayer startplayer \
        firstmover firsttomove firsttoplay firstturn whostarts whostarted",
        "SIDE started/starts/began/begins | SIDE starts/started the game \
        | SIDE moves/moved/plays/played/goes/went first"),
    (SideOrColumn(Role::Started), "firstmove", ""),
    (Side(Role::MovedLast), "lastturn lastplayer lastmover lastmoveby lasttomove previousplayer \
        prevplayer previousturn justmoved justplayed",
        "SIDE has? just? moved/played | SIDE moved/played/went last | last move by SIDE \
        | last move SIDE in/at column N"),
    (SideOrColumn(Role::MovedLast), "lastmove previousmove prevmove", ""),
    (Side(Role::Won), "", "SIDE has? wins/won | SIDE wins in N move/moves"),
    (Player, "player", ""),
    (AboutSides, "", "you are/play playing? as? SIDE | the? computer/opponent is/plays SIDE \
        | it? is/s? your move/turn | SIDE vs/versus/against SIDE"),
    (Rows, "rows nrows nrow numrows rowcount height boardheight boardrows", "N rows | rows N"),
    (Columns, "columns cols ncols ncol numcols numcolumns columncount width boardwidth \
        boardcols boardcolumns", "N columns/cols | cols N"),
    (LineLength, "connect connectx connectn inarow inrow ninarow winlength winninglength \
        linelength towin k wincondition connectlength",
        "connect n? N | N in a? row/line | in a? row/line N | inarow N | N to win | to win N \
        | win/winning/line/connect length/condition N"),
    (Shape, "size shape boardsize", "N x/×/by N"),
    (Base, "base indexbase columnbase firstcolumn", "N based/indexed \
        | count/counted/numbered from N | column/columns (? are? from? N to? N"),
    (OpenColumns, "legal legalmoves legalactions legalcolumns validmoves validactions \
        validcolumns availablemoves availablecolumns possiblemoves opencolumns \
        action nextaction lastaction best bestmove solution", ""),
    (Mask, "actionmask legalactionmask", ""),
    (Score, "score", "score N"),
    (OneMove, "move column col", ""),
    (Number, "index id idx unnamed0 row no nr number game gameid ply plies step mark round \
        movenumber moveno movecount nummoves turns turnnumber turncount numplayers players \
        playeraction playerscore nodes time \
        depth scores value eval evaluation target",
        "move/turn/ply/round/step/game/position/puzzle/board number? N | after N moves/plies"),
    (Irrelevant, "winner result outcome label class", "draw | game over | connect x \
        | x is? red | o is? yellow | SIDE N disc/discs/pieces"),
    (OtherGame, "", "popout/misere/misère/cylinder/cylindrical | pop out"),
];

/// Words beside the sides' own signs and colours which show that text is about whose turn it is.
const TURN_WORDS: &str = "turn noughts crosses tour trait rouge rouges jaune jaunes zug dran rot \
    gelb turno rojo rojas amarillo amarillas tocca rosso giallo vez vermelho amarelo beurt rood geel";
/// Words in a field's name which show that a small number or a flag in it may stand for a side.
const SIDE_WORDS: &str = "player side color colour who whose mover go piece token disc symbol \
    team agent mark you me starts started starting spieler joueur jugador";

/// How some files start that are text, but hold no position that is read.
pub(super) const FOREIGN_FORMS: [&str; 6] = ["<?xml", "<!doctype", "<html", "(;", "%pdf", "{\\rtf"];

fn has(list: &str, word: &str) -> bool {
    list.contains(word) && list.split_ascii_whitespace().any(|listed| listed == word)
}

impl Meaning {
    pub fn of_name(name: &str) -> Option<Self> {
        let name = plain_name(name);
        TABLE.iter().find(|(_, names, _)| has(names, &name)).map(|&(meaning, ..)| meaning)
    }

    pub fn holds_position(self) -> bool {
        matches!(self, Board | Moves | Actions | Position)
    }

    /// Whether an object with this meaning is a part of the object around it.
    pub fn describes_game(self) -> bool {
        matches!(self, Settings | Shape | Board | Position)
    }

    /// Whether it is also looked for within text that is not understood, though only ever to refuse
    /// it. Each can change the answer without naming a side. `Irrelevant` keeps `Connect X` whole.
    pub fn is_unmistakable(self) -> bool {
        matches!(self, Shape | Rows | Columns | LineLength | Base | OtherGame | Irrelevant)
    }
}

/// The table's phrases. They are parsed once, since a table's every row may be searched for them.
pub(super) static PHRASES: LazyLock<Vec<(Meaning, Phrase)>> = LazyLock::new(|| {
    let of_row = |&(meaning, _, phrases): &(Meaning, _, &'static str)| {
        phrases.split_terminator('|').map(move |phrase| (meaning, Phrase::new(phrase)))
    };
    TABLE.iter().flat_map(of_row).collect()
});

/// Phrases which show, as the turn words do, that text is about whose turn it is.
pub(super) static TURN_PHRASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let phrases =
        "player/p N | first/second player | to move | N to play | moves/plays/goes next/first";
    phrases.split('|').map(Phrase::new).collect()
});

pub(super) fn is_turn_word(word: &str) -> bool {
    has(TURN_WORDS, word)
}

pub(super) fn is_side_word(word: &str) -> bool {
    has(SIDE_WORDS, word)
}

/// Whether, under this name of the mover's field, a 2 may also count the turns or be a column.
pub(super) fn may_hold_any_number(name: &str) -> bool {
    has("turn next current active", &plain_name(name))
}

/// Whether a field of moves with this name, beside a single move, may only number the moves.
pub(super) fn may_number_moves(name: &str) -> bool {
    has("seq sequence", &plain_name(name))
}
