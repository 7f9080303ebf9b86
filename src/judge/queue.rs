//! Writes the pieces that several threads answer, in the order of the input.
//!
//! No thread is set aside for writing. Suppose that piece 1 is answered before piece 0. Its thread
//! leaves it in the queue, and goes on to another piece. The thread that brings piece 0 then writes
//! both.

use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, PoisonError};

use super::piece::AnsweredPiece;
use super::writer::{AnswerWriter, Flow};
use crate::run::locked;

/// No thread begins a piece while more pieces than this wait to be written. That bounds the memory
/// when the output is slow.
const MOST_WAITING_PIECES: usize = 4;

pub(super) struct WriteQueue<'a, W> {
    state: Mutex<QueueState<'a, W>>,
    /// Signalled when a piece has been written, and when the judge ends.
    has_moved: Condvar,
}

struct QueueState<'a, W> {
    /// This is `None` while a thread has taken the writer out to write.
    writer: Option<&'a mut AnswerWriter<W>>,
    /// The index of the piece that is to be written next.
    next_index: u64,
    /// The answered pieces that are not yet written, each with its index.
    waiting: Vec<(u64, AnsweredPiece)>,
    spare_buffers: Vec<Vec<u8>>,
    /// The outcome of the last write.
    flow: Flow,
}

impl<'a, W: Write> WriteQueue<'a, W> {
    pub(super) fn new(writer: &'a mut AnswerWriter<W>) -> Self {
        let state = QueueState {
            spare_buffers: std::mem::take(&mut writer.spare_buffers),
            writer: Some(writer),
            next_index: 0,
            waiting: Vec::new(),
            flow: Continue(()),
        };
        Self { state: Mutex::new(state), has_moved: Condvar::new() }
    }

    /// Waits until the queue has room for another piece, and returns a buffer for its answers. Returns
    /// `None` if the judge has ended.
    pub(super) fn wait_for_room(&self) -> Option<Vec<u8>> {
        let is_full = |state: &mut QueueState<W>| {
            state.flow.is_continue() && state.waiting.len() > MOST_WAITING_PIECES
        };
        let state = self.has_moved.wait_while(locked(&self.state), is_full);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        state.flow.is_continue().then(|| state.spare_buffers.pop().unwrap_or_default())
    }

    /// Adds a piece to the queue. Unless another thread is writing, this then writes every piece whose
    /// turn has come. Every index from 0 up must be handed in, or the later pieces are never written.
    pub(super) fn hand_in(&self, index: u64, piece: AnsweredPiece) {
        let mut state = locked(&self.state);
        state.waiting.push((index, piece));
        let Some(writer) = state.writer.take() else { return };
        while state.flow.is_continue() {
            let next_index = state.next_index;
            let place = state.waiting.iter().position(|&(index, _)| index == next_index);
            let Some(place) = place else { break };
            let (_, piece) = state.waiting.swap_remove(place);
            // The lock is free during the write, so that other threads can hand their pieces in.
            drop(state);
            let flow = writer.write(piece);
            state = locked(&self.state);
            // Another thread may have panicked meanwhile, and ended the judge.
            if state.flow.is_continue() {
                state.flow = flow;
            }
            state.next_index = next_index + 1;
            state.spare_buffers.append(&mut writer.spare_buffers);
            self.has_moved.notify_all();
        }
        state.writer = Some(writer);
    }

    /// Runs one thread's `work`. It may panic, for example in the caller's writer. The judge is then
    /// marked as ended before the panic goes on. The other threads would otherwise wait for ever for
    /// room in the queue.
    pub(super) fn take_part(&self, work: impl FnOnce()) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(work)) {
            locked(&self.state).flow = Break(Ok(()));
            self.has_moved.notify_all();
            resume_unwind(panic);
        }
    }

    /// Gives the spare buffers back to the writer, and says whether the judge goes on.
    pub(super) fn finish(self) -> Flow {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(writer) = state.writer {
            writer.spare_buffers = state.spare_buffers;
        }
        state.flow
    }
}
