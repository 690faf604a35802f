//! The lines of a run's response. `web/src/lab/types.d.ts` has the same shapes.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use misplay_lab::{Halt, Report, Row};
use serde_json::{Value, json};
use tokio::sync::mpsc::Sender;

use super::{Editions, editions};
use crate::lab::{Lab, Plan, Request, Sheets, table};

/// Each line holds the whole table, so a large table is sent less often.
const PAUSE: Duration = Duration::from_millis(200);
const PAUSE_FOR_A_ROW: Duration = Duration::from_millis(4);
const MOST_ROWS_OF_A_SHEET: usize = 100;

pub(super) struct Run {
    lab: Lab,
    request: Request,
    plan: Plan,
    /// As they were when it began.
    editions: Editions,
}

impl Run {
    pub(super) fn new(lab: Lab, request: Request) -> anyhow::Result<Self> {
        let editions = editions(&lab, request.bots.iter().flatten().filter_map(|bot| lab.file_of(bot)));
        Ok(Self { plan: lab.plan(&request)?, lab, request, editions })
    }

    /// Sends the table as it fills, and returns the last line.
    pub(super) fn play(&self, lines: &Sender<Value>) -> Value {
        let jobs = std::thread::available_parallelism().map_or(1, Into::into);
        let mut due = Instant::now();
        let outcome = self.plan.attempt(jobs, &mut |so_far| {
            // A slow reader misses lines, and never holds the games up.
            if let Some(room) = lines.try_reserve().ok().filter(|_| Instant::now() >= due) {
                room.send(self.progress(so_far));
                due = Instant::now() + PAUSE + PAUSE_FOR_A_ROW * so_far.rows.len() as u32;
            }
            if lines.is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match outcome {
            Ok(Ok(report)) => self.progress(&report),
            Ok(Err(halt)) => self.halted(&halt),
            Err(error) => json!({"error": format!("{error:#}"), "case": null}),
        }
    }

    fn halted(&self, halt: &Halt) -> Value {
        json!({
            "error": halt.to_string(),
            "case": Some(&halt.record).filter(|it| !it.setup.is_null()).and_then(|it| it.to_toml().ok()),
            "command": self.lab.command(&self.request),
            "before": self.progress(&halt.report),
        })
    }

    /// The terminal's code spells each cell, so that the two tables cannot round differently.
    fn progress(&self, report: &Report) -> Value {
        let labels = self.plan.labels(report);
        let row = |((row, distributions), values): ((&Row, _), _)| {
            let cells = report.columns.iter().map(|column| {
                let value =
                    Some(row.get(&column.key)).filter(|value| !value.is_null() || column.key == "wins");
                value.map(|value| table::cell(column, value, &labels))
            });
            json!({
                "cells": cells.collect::<Vec<_>>(),
                "first_stuck": row.get("first_stuck"),
                "distributions": distributions,
                "values": values,
            })
        };
        let rows = report.rows.iter().zip(&report.distributions).zip(&report.values);
        json!({
            "games": report.games,
            "planned_games": report.planned_games,
            "complete": report.complete,
            "seconds": report.seconds,
            "notes": report.notes,
            "columns": report.columns,
            "rows": rows.map(row).collect::<Vec<_>>(),
            "legend": labels.legend(),
            "csv": report.to_csv(),
            "command": self.command(report),
            "editions": self.editions,
            "sheets": Sheets::new(report, &labels, MOST_ROWS_OF_A_SHEET),
            "catalogue": self.lab.catalogue(),
        })
    }

    /// Any line may be the last that is read, and the games so far are those of a shorter run.
    fn command(&self, report: &Report) -> String {
        let so_far = report.rows[0].get("games").as_u64().filter(|&games| games > 0 && !report.complete);
        self.lab.command(&Request { games: so_far.or(self.request.games), ..self.request.clone() })
    }
}
