//! The flood's queue. Costs are small whole numbers, so a ring of buckets replaces the heap.

use super::arrival::Arrival;

/// More than one step lowers a priority: 255, and 1 for walking away from the goal.
const BUCKETS: usize = 512;

/// Arrivals by priority, highest first. None may be added above the current priority.
pub(super) struct Queue {
    buckets: [Vec<Arrival>; BUCKETS],
    waiting: usize,
    priority: u32,
    /// Every arrival that has left the buckets, in order.
    taken: Vec<Arrival>,
}

impl Default for Queue {
    fn default() -> Self {
        Self { buckets: [const { Vec::new() }; BUCKETS], waiting: 0, priority: 0, taken: Vec::new() }
    }
}

impl Queue {
    /// Begins a flood whose starts have this priority. The last one must have been finished.
    #[inline]
    pub fn restart(&mut self, priority: u32) {
        self.taken.clear();
        self.priority = priority;
    }

    #[inline]
    pub fn extend(&mut self, arrivals: &[Arrival], priority: impl Fn(Arrival) -> u32) {
        self.waiting += arrivals.len();
        for &arrival in arrivals {
            self.buckets[priority(arrival) as usize % BUCKETS].push(arrival);
        }
    }

    /// Moves on to the highest priority at which anything waits.
    #[inline]
    pub fn advance(&mut self) -> Option<u32> {
        if self.waiting == 0 {
            return None;
        }
        while self.buckets[self.priority as usize % BUCKETS].is_empty() {
            self.priority -= 1;
        }
        Some(self.priority)
    }

    /// Takes up to `most` arrivals of that priority, and hands them to `work`.
    #[inline]
    pub fn take(&mut self, most: usize, work: impl FnOnce(&[Arrival])) {
        let bucket = &mut self.buckets[self.priority as usize % BUCKETS];
        let kept = bucket.len().saturating_sub(most);
        work(&bucket[kept..]);
        self.waiting -= bucket.len() - kept;
        self.taken.extend_from_slice(&bucket[kept..]);
        bucket.truncate(kept);
    }

    /// Takes all that still wait.
    #[inline]
    pub fn finish(&mut self) {
        while self.advance().is_some() {
            self.take(usize::MAX, |_| ());
        }
    }

    #[inline]
    pub fn taken(&self) -> &[Arrival] {
        &self.taken
    }
}
