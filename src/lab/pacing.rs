//! Work that waits until the user pauses, and is then looked after in each frame, so that typing never waits.

/// Seconds.
const PAUSE: f64 = 0.35;
const SLICE: f64 = 0.006;

/// A `Job` that makes an `Outcome` for a `Subject`, such as a shader's text. Another subject starts it over.
pub struct Paced<Subject, Job, Outcome> {
    now: Option<(Subject, State<Job, Outcome>)>,
}

enum State<Job, Outcome> {
    WaitingSince(f64),
    Working(Job),
    Done(Outcome),
}

impl<Subject, Job, Outcome> Default for Paced<Subject, Job, Outcome> {
    fn default() -> Self {
        Self { now: None }
    }
}

impl<Subject: PartialEq, Job, Outcome> Paced<Subject, Job, Outcome> {
    /// Call it at each frame that shows the outcome, with that frame's time. `None` asks for another frame.
    /// `start` gives the job, or else the outcome at once.
    pub fn advance(
        &mut self,
        subject: Subject,
        time: f64,
        start: impl FnOnce() -> Result<Job, Outcome>,
        step: impl FnOnce(&mut Job) -> Option<Outcome>,
    ) -> Option<&Outcome> {
        self.now.take_if(|(known, _)| *known != subject);
        let (_, state) = self.now.get_or_insert((subject, State::WaitingSince(time)));
        if matches!(state, State::WaitingSince(then) if time - *then > PAUSE) {
            *state = start().map_or_else(State::Done, State::Working);
        }
        if let State::Working(job) = state {
            step(job).into_iter().for_each(|outcome| *state = State::Done(outcome));
        }
        self.outcome()
    }

    pub fn job(&self) -> Option<&Job> {
        match &self.now {
            Some((_, State::Working(job))) => Some(job),
            _ => None,
        }
    }

    /// For the subject that `advance` was last given.
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.now {
            Some((_, State::Done(outcome))) => Some(outcome),
            _ => None,
        }
    }
}

/// Takes steps for a few milliseconds, or until one gives the outcome.
pub fn for_a_moment<Outcome>(mut step: impl FnMut() -> Option<Outcome>) -> Option<Outcome> {
    let until = miniquad::date::now() + SLICE;
    loop {
        let outcome = step();
        if outcome.is_some() || miniquad::date::now() > until {
            return outcome;
        }
    }
}
