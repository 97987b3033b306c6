//! Independent pieces of work on a large shader, side by side. The page has no threads, and does them in turn.

use std::thread;

/// Below this many lines or instructions, starting a thread costs more than it saves.
const WORTHWHILE: usize = 2000;
const MOST_PIECES: usize = 4;

/// The results are in the order of the pieces. `size` is that of all the work, in lines or instructions.
pub fn map<Piece: Sync, Done: Send>(pieces: &[Piece], size: usize, work: impl Fn(&Piece) -> Done + Sync) -> Vec<Done> {
    if cfg!(target_family = "wasm") || size < WORTHWHILE || !(2..=MOST_PIECES).contains(&pieces.len()) {
        return pieces.iter().map(work).collect();
    }
    thread::scope(|scope| {
        let work = &work;
        let start = |piece| (piece, thread::Builder::new().spawn_scoped(scope, move || work(piece)));
        let started: Vec<_> = pieces[1..].iter().map(start).collect();
        let mut done = vec![work(&pieces[0])];
        done.extend(started.into_iter().map(|(piece, thread)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(piece),
        }));
        done
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_large_work_gets_threads_and_the_order_stays() {
        for (size, threads) in [(WORTHWHILE - 1, 1), (WORTHWHILE, 3)] {
            let (doubled, ids): (Vec<_>, std::collections::HashSet<_>) =
                map(&[1, 2, 3], size, |number| (number * 2, thread::current().id())).into_iter().unzip();
            assert_eq!((doubled, ids.len()), (vec![2, 4, 6], threads));
        }
    }
}
