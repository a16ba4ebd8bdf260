//! What a resolver keeps while it works: why an effect happens, what waits to set triggers off, and who may have won.

use std::sync::Arc;

use crate::battle::Outcome;
use crate::content::Facts;
use crate::hex::Hex;
use crate::space::TokenId;

/// What an effect comes from. Table entries are named by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// A plain attack, or a healer's deed.
    Deed,
    Ability(usize),
    Trait(usize),
    Status(usize),
    Terrain,
    Trap,
    Spikes,
    Potion,
    Crash,
    Story,
}

/// Why an effect happens, and to whom.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cause {
    pub origin: Origin,
    pub source: Option<TokenId>,
    pub subject: Option<TokenId>,
    /// Where it happens.
    pub place: Option<Hex>,
}

/// Something that has happened, and may set triggers off.
#[derive(Clone, Debug)]
pub(super) enum Happening {
    Start,
    Turn(u32),
    /// A unit has finished its turn.
    Finished(TokenId),
    Died {
        name: Arc<str>,
        at: Hex,
        killer: Option<TokenId>,
    },
    Wounded(TokenId),
    Seen(TokenId),
    Won,
    /// A unit's turn has begun.
    TurnStart(TokenId),
    Hit {
        attacker: TokenId,
        target: TokenId,
        facts: Facts<'static>,
    },
    /// A unit has stepped onto a cell that an enemy keeps watch on.
    Stepped {
        lookout: TokenId,
        mover: TokenId,
    },
    Killed {
        killer: TokenId,
        at: Hex,
    },
}

/// A reason for the battle to end.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub outcome: Outcome,
    /// The map's own words for it.
    pub text: Option<String>,
}
