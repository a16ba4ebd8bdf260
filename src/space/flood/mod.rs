//! The one search behind reach, cost maps and paths.
//!
//! It is Dijkstra's algorithm, or A* when there is a goal. A mover starts with a budget, each step takes some of it,
//! and the search remembers for every cell the most that anyone had left on getting there. That number is the cell's
//! *mark*. Getting to a cell with some budget left is an *arrival*.
//!
//! [`Search::run`] repeats three things until the budget is spent or the goal is found:
//!
//! 1. It takes a batch of the most promising arrivals from the queue.
//! 2. It asks the caller's price for the steps that lead on from each of them.
//! 3. Where a step betters the mark of the cell that it enters, it raises the mark and queues the new arrival.
//!
//! Afterwards the marks give each cell's cost, and the arrivals that left the queue give the way back to the start.
//!
//! Read `search.rs` first. Each of the other files makes one part of that loop fast.
//!
//! | File | Its part | Why it is fast |
//! |---|---|---|
//! | `search.rs` | The loop and its findings | A thread reuses its buffers, and wipes only what it touched |
//! | `queue.rs` | Part 1 | Costs are small whole numbers, so buckets replace a heap |
//! | `frontier.rs` | Parts 2 and 3 | On level ground, three of a cell's six steps cannot gain, and are not priced |
//! | `step_maker.rs` | Builds the [`Step`](super::Step) that a price is shown | It reads only what the price asks for |
//! | `arrival.rs` | A cell, a direction and the budget left | They share one word, so a step is one addition |
//! | `shortlist.rs` | The lists that the frontier sorts steps into | Keeping or dropping an entry takes no branch |

mod arrival;
mod frontier;
mod queue;
mod search;
mod shortlist;
mod step_maker;

pub(super) use arrival::Arrival;
pub(super) use search::{Scale, Search};
pub(super) use step_maker::StepMaker;
