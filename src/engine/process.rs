//! Talks UCI to one process, and notices when it dies, goes silent or never ends.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::fault::Fault;
use super::reading::Reading;
use shakmaty::uci::UciMove;

use super::uci::{self, Info, Reply};
use super::{Evaluation, Program, Search};
use crate::chess::Scoresheet;
use crate::chess::{PackedMove, Score};

/// A longer line is read in pieces, so that no program can fill the memory.
const LONGEST_LINE: u64 = 64 * 1024;

/// How long an engine is waited for.
///
/// Time is counted in ticks that pirc was awake for, so a laptop's sleep is one tick and no hang.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub tick: Duration,
    /// Ticks for a new process to introduce itself. A worker's is then only said to be late.
    pub greeting: u64,
    /// Ticks of quiet before the engine is asked whether it is still there.
    pub quiet: u64,
    /// Ticks for it to say so.
    pub answer: u64,
    /// Ticks that a search may take, on top of those that its nodes allow it.
    pub search: u64,
    /// The pace of the slowest engine that still counts as working.
    pub nodes_per_tick: u64,
}

impl Default for Patience {
    fn default() -> Self {
        Self {
            tick: Duration::from_millis(50),
            greeting: 160,
            quiet: 60,
            answer: 200,
            search: 600,
            nodes_per_tick: 250,
        }
    }
}

/// How an engine is held back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handicap {
    Depth(u8),
    Elo(u16),
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub played: PackedMove,
    /// Of the position, as far as this level sees.
    pub score: Option<Score>,
}

/// Says, when asked at each tick, whether to stop waiting.
pub type Cancelled<'a> = &'a dyn Fn() -> bool;

impl Program {
    /// Whether this is a generic Stockfish on a processor that could run the faster AVX2 build.
    /// `None` if the engine does not say how it was built.
    pub fn is_slow_build(&self) -> Option<bool> {
        let mut process = Process::start(self, Patience::default(), &|| false).ok()?;
        let settings = process.compilation_settings()?;
        Some(super::program::has_avx2() && !settings.contains("AVX"))
    }
}

/// A running engine. After a fault it is only fit to be dropped, which kills it.
pub struct Process {
    pub name: String,
    pub network: String,
    /// The range of its `UCI_Elo`.
    pub elo: Option<(u16, u16)>,
    has_multi_pv: bool,
    child: Child,
    /// However pirc ends, this pipe closes, and an engine exits at the end of its input.
    input: ChildStdin,
    replies: Receiver<Reply>,
    patience: Patience,
    next_tick: Instant,
    hash_mb: Option<u16>,
    lines: Option<u8>,
}

impl Process {
    pub fn start(
        program: &Program,
        patience: Patience,
        cancelled: Cancelled<'_>,
    ) -> Result<Self, Fault> {
        let mut process =
            Self::spawn(program, patience).map_err(|error| Fault::CannotStart(error.kind()))?;
        process.send(&uci::hello());
        let mut networks = Vec::new();
        let greeting =
            process.replies_until(&Reply::UciOk, cancelled, |process, reply| match reply {
                Reply::Name(name) => process.name = name.replace(char::is_control, ""),
                Reply::Option { name, .. } if name == "MultiPV" => process.has_multi_pv = true,
                Reply::Option { name, range, .. } if name == "UCI_Elo" => process.elo = range,
                Reply::Option { name, text: Some(file), .. } if name.starts_with("EvalFile") => {
                    networks.extend(file.rsplit(['/', '\\']).next().map(str::to_owned));
                }
                _ => {}
            });
        greeting
            .map_err(|fault| if fault == Fault::Cancelled { fault } else { Fault::NoGreeting })?;
        process.network = networks.join(", ");
        process.send(&uci::set_option("Threads", 1));
        Ok(process)
    }

    fn spawn(program: &Program, patience: Patience) -> io::Result<Self> {
        let mut command = program.command();
        // What a program prints on stderr may hold private paths and host names.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Ctrl-C should reach pirc alone, or it would look like a crash of every engine.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        end_with_this_thread(&mut command);
        let mut child = command.spawn()?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, replies) = mpsc::sync_channel(256);
        let process = Self {
            name: "unnamed engine".to_owned(),
            network: String::new(),
            elo: None,
            has_multi_pv: false,
            child,
            input,
            replies,
            patience,
            next_tick: Instant::now() + patience.tick,
            hash_mb: None,
            lines: None,
        };
        thread::Builder::new().spawn(move || relay(output, &sender))?;
        Ok(process)
    }

    /// Runs one search, and tells `progress` its nodes as they grow.
    pub fn search(
        &mut self,
        search: &Search,
        cancelled: Cancelled<'_>,
        progress: &dyn Fn(u64),
    ) -> Result<Evaluation, Fault> {
        let hash_mb = search.budget.hash_mb.max(1);
        let lines = if self.has_multi_pv { search.budget.lines.max(1) } else { 1 };
        let mut commands = String::new();
        if self.hash_mb.replace(hash_mb) != Some(hash_mb) {
            commands += &uci::set_option("Hash", hash_mb);
        }
        if self.lines.replace(lines) != Some(lines) {
            commands += &uci::set_option("MultiPV", lines);
        }
        // An engine obeys commands in order, so one write does, with no wait for `readyok`.
        self.send(&(commands + &uci::go(search)));

        let mut reading = Reading::new(search, lines);
        let best = self.best_move(search.budget.nodes, cancelled, |info| {
            reading.add(info).map(|()| progress(reading.nodes()))
        })?;
        reading.finish(best)
    }

    /// Chooses a move in a game. A process that has done so is no longer fit for `search`.
    pub(super) fn play(
        &mut self,
        game: &Scoresheet,
        handicap: Handicap,
        nodes: u64,
        cancelled: Cancelled<'_>,
    ) -> Result<Choice, Fault> {
        let limits = |is_limited: bool| uci::set_option("UCI_LimitStrength", is_limited);
        self.send(&match handicap {
            Handicap::Elo(elo) => {
                limits(true) + &uci::set_option("UCI_Elo", elo) + &uci::play(game, None, nodes)
            }
            Handicap::Depth(depth) => limits(false) + &uci::play(game, Some(depth), nodes),
            Handicap::None => limits(false) + &uci::play(game, None, nodes),
        });
        let mut score = None;
        let best = self.best_move(nodes, cancelled, |info| {
            score = info.line.filter(|line| line.rank == 1).and_then(|line| line.score).or(score);
            Ok(())
        })?;
        let played = best.and_then(|best| best.to_move(game.position()).ok());
        let score = score.map(|score| score.for_white(game.turn()));
        Ok(Choice { played: played.ok_or(Fault::IllegalMove)?.into(), score })
    }

    /// Waits for the end of a search of so many nodes.
    fn best_move(
        &mut self,
        nodes: u64,
        cancelled: Cancelled<'_>,
        mut each: impl FnMut(Info) -> Result<(), Fault>,
    ) -> Result<Option<UciMove>, Fault> {
        let patience = self.patience;
        let allowance = patience.search + nodes / patience.nodes_per_tick;
        let (mut ticks, mut quiet) = (0, 0);
        loop {
            match self.next(cancelled)? {
                Some(Reply::BestMove(best)) => return Ok(best),
                Some(Reply::Info(info)) => {
                    each(info)?;
                    quiet = 0;
                }
                Some(Reply::ReadyOk) => quiet = 0,
                Some(_) => {}
                None if quiet >= patience.quiet + patience.answer => return Err(Fault::Silent),
                None if ticks >= allowance => return Err(Fault::Endless),
                None => {
                    (ticks, quiet) = (ticks + 1, quiet + 1);
                    if quiet == patience.quiet {
                        self.send(&uci::ping());
                    }
                }
            }
        }
    }

    /// What Stockfish says of the instructions that it was built to use.
    pub fn compilation_settings(&mut self) -> Option<String> {
        self.send(&format!("compiler\n{}", uci::ping()));
        let mut settings = None;
        let answered = self.replies_until(&Reply::ReadyOk, &|| false, |_, reply| match reply {
            Reply::Other(line) if line.starts_with("Compilation settings") => settings = Some(line),
            _ => {}
        });
        answered.ok().and(settings)
    }

    fn replies_until(
        &mut self,
        last: &Reply,
        cancelled: Cancelled<'_>,
        mut each: impl FnMut(&mut Self, Reply),
    ) -> Result<(), Fault> {
        let mut ticks = 0;
        while ticks < self.patience.greeting {
            match self.next(cancelled)? {
                Some(reply) if reply == *last => return Ok(()),
                Some(reply) => each(self, reply),
                None => ticks += 1,
            }
        }
        Err(Fault::Silent)
    }

    /// The next reply, or `None` for a tick. Ticks come even from a program that never pauses.
    fn next(&mut self, cancelled: Cancelled<'_>) -> Result<Option<Reply>, Fault> {
        if let Some(wait) = self.next_tick.checked_duration_since(Instant::now()) {
            match self.replies.recv_timeout(wait) {
                Ok(reply) => return Ok(Some(reply)),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Died),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        self.next_tick = Instant::now() + self.patience.tick;
        if cancelled() { Err(Fault::Cancelled) } else { Ok(None) }
    }

    fn send(&mut self, commands: &str) {
        // A write fails when the engine is dead or deaf, and the wait for its reply finds out which.
        let _ = self.input.write_all(commands.as_bytes());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        ask_to_end(&mut self.child);
        // An engine behind a wrapper ends too, since its input closes.
        if self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

/// If pirc is killed, a working engine sees its input end. One that hangs, or a queued `srun`, would not.
#[cfg(target_os = "linux")]
fn end_with_this_thread(command: &mut std::process::Command) {
    use std::os::unix::process::CommandExt;
    let ask = || Ok(nix::sys::prctl::set_pdeathsig(nix::sys::signal::Signal::SIGTERM)?);
    // SAFETY: between fork and exec, `ask` makes one system call and allocates nothing.
    unsafe { command.pre_exec(ask) };
}

/// Gives a process a moment to clear up: a killed `srun` would leave its job in the queue.
#[cfg(unix)]
fn ask_to_end(child: &mut Child) {
    use nix::sys::signal::{Signal, killpg};
    const PAUSE: Duration = Duration::from_millis(2);
    const PAUSES: usize = 200;

    let Ok(group) = child.id().try_into().map(nix::unistd::Pid::from_raw) else { return };
    if killpg(group, Signal::SIGTERM).is_ok() {
        for _ in (0..PAUSES).take_while(|_| matches!(child.try_wait(), Ok(None))) {
            thread::sleep(PAUSE);
        }
    }
}

/// Passes on the engine's lines until either side hangs up.
fn relay(output: ChildStdout, sender: &SyncSender<Reply>) {
    let mut output = BufReader::new(output);
    let mut line = Vec::new();
    while let Ok(1..) = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)
        && sender.send(Reply::parse(&String::from_utf8_lossy(&line))).is_ok()
    {
        line.clear();
    }
}
