//! Serves the crate `chess-engine` by misplay's protocol, with no adapter library.

mod symmetries;

use std::collections::BTreeSet;

use chess_engine::{BLACK, Board, BoardBuilder, Evaluate, GameResult, Move, Piece, Position, WHITE};
use serde_json::{Value, json};
use symmetries::SYMMETRIES;

const LETTERS: &str = "kqrbnp";

fn pieces(color: chess_engine::Color, at: Position) -> [Piece; 6] {
    [Piece::King, Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn]
        .map(|new| new(color, at))
}

/// `None` for a position with an en passant square, which the builder cannot set.
fn read_fen(fen: &str) -> Option<Board> {
    let [rows, turn, rights, "-", ..] = fen.split(' ').collect::<Vec<_>>()[..] else { return None };
    let color = |letter: char| if letter.is_uppercase() { WHITE } else { BLACK };
    let mut builder = BoardBuilder::default();
    for (row, letters) in (0..8).rev().zip(rows.split('/')) {
        let mut column = 0;
        for letter in letters.chars() {
            if let Some(kind) = LETTERS.find(letter.to_ascii_lowercase()) {
                builder = builder.piece(pieces(color(letter), Position::new(row, column))[kind]);
            }
            column += letter.to_digit(10).unwrap_or(1) as i32;
        }
    }
    for right in rights.chars() {
        builder = match right {
            'K' | 'k' => builder.enable_kingside_castle(color(right)),
            'Q' | 'q' => builder.enable_queenside_castle(color(right)),
            _ => builder,
        };
    }
    Some(builder.build().set_turn(if turn == "w" { WHITE } else { BLACK }))
}

fn write_rows(board: &Board) -> String {
    let letter = |at| {
        let piece = board.get_piece(at)?;
        let kind = pieces(piece.get_color(), at).iter().position(|other| *other == piece)?;
        let letter = LETTERS.chars().nth(kind)?;
        Some(if piece.get_color() == WHITE { letter.to_ascii_uppercase() } else { letter })
    };
    let row = |row| (0..8).map(|column| letter(Position::new(row, column)).unwrap_or('.')).collect();
    let rows = (0..8).rev().map(row).collect::<Vec<String>>().join("/");
    (1..=8).rev().fold(rows, |rows, gap| rows.replace(&".".repeat(gap), &gap.to_string()))
}

fn spell(board: &Board, play: Move) -> String {
    let home = if board.get_turn_color() == WHITE { 1 } else { 8 };
    match play {
        Move::Piece(from, to) => {
            format!("{} {from} {to}", board.get_piece(from).map_or("", |p| p.get_name()))
        }
        Move::KingSideCastle => format!("king e{home} g{home}"),
        Move::QueenSideCastle => format!("king e{home} c{home}"),
        Move::Resign => "resign".to_owned(),
    }
}

fn parse(board: &Board, text: &str) -> Option<Move> {
    let (from, to) = text.split_once(' ')?.1.split_once(' ')?;
    let (from, to) = (Position::pgn(from).ok()?, Position::pgn(to).ok()?);
    let is_king = board.get_piece(from).is_some_and(|piece| piece.is_king());
    let castlings = [Move::KingSideCastle, Move::QueenSideCastle].into_iter().filter(|_| is_king);
    castlings.chain([Move::Piece(from, to)]).find(|play| spell(board, *play) == text)
}

fn state(board: &Board) -> Value {
    let turn = board.get_turn_color();
    let plays: BTreeSet<_> = board.get_legal_moves().into_iter().map(|play| spell(board, play)).collect();
    let view = json!({
        "board": write_rows(board),
        "turn": if turn == WHITE { "w" } else { "b" },
        "check": board.is_in_check(turn),
        "mate": board.is_checkmate(),
    });
    json!({ "view": view, "plays": plays })
}

fn play(board: &mut Board, text: &str) -> Value {
    match parse(board, text).map(|play| (play, board.play_move(play))) {
        None | Some((_, GameResult::IllegalMove(_))) => {
            let mut reply = state(board);
            reply["refused"] = json!("not a legal move");
            return reply;
        }
        Some((_, GameResult::Continuing(next))) => *board = next,
        // The result of a last move has no board.
        Some((play, _)) => *board = board.apply_eval_move(play),
    }
    state(board)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut board, mut symmetry) = (Board::default(), None);
    for line in std::io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let mut reply = match request["op"].as_str() {
            Some("hello") => json!({
                "protocol": 1,
                "game": "chess",
                "name": "chess-engine",
                "all_plays": true,
                "partial": true,
                "symmetries": SYMMETRIES.map(|symmetry| symmetry.name),
            }),
            Some("start") => match request["setup"].as_str().and_then(read_fen) {
                Some(first) => {
                    board = first;
                    symmetry = request["symmetry"].as_u64().map(|number| SYMMETRIES[number as usize]);
                    state(&board)
                }
                None => json!({ "unsupported": "not a FEN without an en passant square" }),
            },
            _ => play(&mut board, request["play"].as_str().unwrap_or_default()),
        };
        if let Some(image) = symmetry.and_then(|symmetry| symmetry.image(&request, &reply)) {
            reply["image"] = image;
        }
        println!("{reply}");
    }
    Ok(())
}
