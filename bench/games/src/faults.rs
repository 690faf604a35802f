//! Declares a game's faults.

/// Makes the enum `Mistake` and the public list `FAULTS`. The first fault is for tuning, and so is every
/// second one from there unless `tune_every` gives another step. The rest are held out.
macro_rules! faults {
    (tune_every: $step:literal; $($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        enum Mistake {
            $($(#[$doc])* $variant,)*
        }

        const FAULTS: &[$crate::Fault] = &[$($crate::Fault {
            name: $name,
            held_out: !(Mistake::$variant as usize).is_multiple_of($step),
        },)*];

        impl Mistake {
            fn named(name: &str) -> Result<Self, String> {
                match name {
                    $($name => Ok(Self::$variant),)*
                    _ => Err(format!("no fault is named {name}")),
                }
            }
        }
    };
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        faults! { tune_every: 2; $($(#[$doc])* $variant = $name,)* }
    };
}

pub(crate) use faults;
