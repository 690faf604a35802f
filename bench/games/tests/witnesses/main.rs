//! Each fault shows in a game played from an opening. Reading this gives the faults away.

mod policies;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use misplay_bench_games::{DEEP_SUBJECTS, SUBJECTS, Subject};
use policies::*;

/// The fault, the seed of both the opening and the policy, and the policy.
const WITNESSES: [(&str, u32, Policy); 58] = [
    ("minichess-01", 0, uniform),
    ("minichess-02", 0, keep_queenside_rights),
    ("minichess-03", 48, keep_queenside_rights),
    ("minichess-04", 12, uniform),
    ("minichess-05", 0, omit_promotion),
    ("minichess-06", 0, shuffle_rooks),
    ("minichess-07", 1, uniform),
    ("minichess-08", 1041, uniform),
    ("minichess-09", 3, uniform),
    ("minichess-10", 0, uniform),
    ("holdem-01", 0, mix_bets),
    ("holdem-02", 2, mix_bets),
    ("holdem-03", 38, mix_bets),
    ("holdem-04", 0, raise_one_short),
    ("holdem-05", 14, mix_bets),
    ("holdem-06", 3, mix_bets),
    ("holdem-07", 0, mix_bets),
    ("holdem-08", 0, mix_bets),
    ("holdem-09", 5, mix_bets),
    ("holdem-10", 83, mix_bets),
    ("belote-01", 0, uniform),
    ("belote-02", 0, take_turned_suit_late),
    ("belote-03", 0, uniform),
    ("belote-04", 1, uniform),
    ("belote-05", 20, mostly_pass),
    ("belote-06", 14, uniform),
    ("belote-07", 43, uniform),
    ("belote-08", 1301, uniform),
    ("belote-09", 72, uniform),
    ("belote-10", 78, uniform),
    ("wharf-1", 954, uniform),
    ("wharf-2", 12952, uniform),
    ("wharf-3", 62, uniform),
    ("wharf-4", 201, uniform),
    ("wharf-5", 2350, uniform),
    ("wharf-6", 1514, uniform),
    ("wharf-7", 89, uniform),
    ("wharf-8", 1879, uniform),
    ("wharf-9", 785, uniform),
    ("wharf-10", 2109, uniform),
    ("wharf-11", 644, uniform),
    ("wharf-12", 6704, uniform),
    ("wharf-13", 1080, uniform),
    ("wharf-14", 6, uniform),
    ("fords-1", 4915, uniform),
    ("fords-2", 1038, uniform),
    ("fords-3", 86, uniform),
    ("fords-4", 225, uniform),
    ("fords-5", 2120, uniform),
    ("fords-6", 1007, uniform),
    ("fords-7", 299, uniform),
    ("fords-8", 671, uniform),
    ("fords-9", 660, uniform),
    ("fords-10", 72, uniform),
    ("fords-11", 911, uniform),
    ("fords-12", 928, uniform),
    ("fords-13", 86, uniform),
    ("fords-14", 264, uniform),
];

fn parts_from_sound(subject: &Subject, fault: &str, seed: u32, policy: Policy) -> bool {
    let opening = (subject.opening)(seed);
    let mut sound = (subject.start)(&opening, None).unwrap();
    let mut faulty = (subject.start)(&opening, Some(fault)).unwrap();
    let mut rng = Rng::with_seed(seed.into());
    for _ in 0..1000 {
        let plays = sound.plays();
        if plays != faulty.plays() || sound.view() != faulty.view() {
            return true;
        }
        if plays.is_empty() {
            break;
        }
        let play = policy(&*sound, &mut rng);
        let accepted = sound.play(&play).is_ok();
        if catch_unwind(AssertUnwindSafe(|| faulty.play(&play).is_ok())).ok() != Some(accepted) {
            return true;
        }
    }
    false
}

#[test]
fn every_fault_has_a_witness() {
    for subject in SUBJECTS.iter().chain(&DEEP_SUBJECTS) {
        for fault in subject.faults {
            let &(name, seed, policy) = WITNESSES.iter().find(|(name, ..)| *name == fault.name).unwrap();
            assert!(parts_from_sound(subject, name, seed, policy), "{name} does not show");
        }
    }
}
