//! Writes the pieces that several threads answer, in their order. Whichever thread brings the next
//! one writes, and meanwhile the others go on.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Condvar, Mutex, PoisonError};

use super::answers::Piece;
use super::ends::{Flow, Sink};
use crate::run::locked;

/// No thread begins a piece while more than this wait to be written, which bounds the memory.
const MOST_WAITING: usize = 4;

pub(super) struct Queue<'a, W> {
    state: Mutex<State<'a, W>>,
    has_moved: Condvar,
}

struct State<'a, W> {
    /// It is away while a thread writes.
    sink: Option<&'a mut Sink<W>>,
    next_index: u64,
    waiting: BTreeMap<u64, Piece>,
    spare: Vec<Vec<u8>>,
    flow: Flow,
}

impl<'a, W: Write> Queue<'a, W> {
    pub(super) fn new(sink: &'a mut Sink<W>) -> Self {
        let (spare, waiting) = (std::mem::take(&mut sink.spare), BTreeMap::new());
        let state = State { sink: Some(sink), next_index: 0, waiting, spare, flow: Continue(()) };
        Self { state: Mutex::new(state), has_moved: Condvar::new() }
    }

    /// Memory for another piece's answers, once there is room for one; none if the judging has ended.
    pub(super) fn spare(&self) -> Option<Vec<u8>> {
        let is_full =
            |state: &mut State<W>| state.flow.is_continue() && state.waiting.len() > MOST_WAITING;
        let state = self.has_moved.wait_while(locked(&self.state), is_full);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        state.flow.is_continue().then(|| state.spare.pop().unwrap_or_default())
    }

    /// Every index from 0 up must be handed in.
    pub(super) fn hand_in(&self, index: u64, piece: Piece) {
        let mut state = locked(&self.state);
        state.waiting.insert(index, piece);
        let Some(sink) = state.sink.take() else { return };
        while let (Continue(()), next) = (&state.flow, state.next_index)
            && let Some(piece) = state.waiting.remove(&next)
        {
            drop(state);
            let flow = sink.write(piece);
            state = locked(&self.state);
            (state.flow, state.next_index) = (flow, next + 1);
            state.spare.append(&mut sink.spare);
            self.has_moved.notify_all();
        }
        state.sink = Some(sink);
    }

    /// Runs one thread's work. If that panics, as the caller's writer may, the others must not wait for it.
    pub(super) fn take_part(&self, work: impl FnOnce()) {
        if let Err(panic) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
            locked(&self.state).flow = Break(Ok(()));
            self.has_moved.notify_all();
            std::panic::resume_unwind(panic);
        }
    }

    pub(super) fn finish(self) -> Flow {
        let State { sink, spare, flow, .. } =
            self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(sink) = sink {
            sink.spare = spare;
        }
        flow
    }
}
