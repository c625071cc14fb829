//! Plans a run's calls and makes them.

use std::collections::HashSet;
use std::sync::OnceLock;

use futures_util::{StreamExt, stream};
use jiff::Timestamp;

use crate::answers::Asked;
use crate::{Answer, Answers, Client, Config, Error, ErrorKind, Provider};

/// One question put to one provider once.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Call {
    provider: String,
    model: String,
    search: bool,
    question: String,
    sample: u32,
}

impl Call {
    /// The provider's name.
    pub fn provider(&self) -> &str {
        &self.provider
    }

    /// The model to ask for.
    pub fn model(&self) -> &str {
        &self.model
    }

    /// Whether the model may search the web.
    pub fn searches(&self) -> bool {
        self.search
    }

    /// What is asked.
    pub fn question(&self) -> &str {
        &self.question
    }

    /// Which repeat of the question this is, from 1.
    pub fn sample(&self) -> u32 {
        self.sample
    }
}

/// Which run to plan, and which of its failures to ask again.
///
/// By default the run of the file's last answer is resumed, and a failure is asked again unless the provider
/// served it (an HTTP 200 with no usable answer), which has probably been paid for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanOptions {
    run: Option<String>,
    retry_served: bool,
}

impl PlanOptions {
    /// Resumes the run of this name, or starts it.
    pub fn with_run(mut self, run: &str) -> Self {
        self.run = Some(run.trim().to_owned());
        self
    }

    /// Asks again after every failure, even one that the provider served.
    pub fn with_retry_failed(mut self, retry_failed: bool) -> Self {
        self.retry_served = retry_failed;
        self
    }
}

/// The calls that a run still has to make. It serialises as `visibility run --dry-run --format json`.
///
/// ```no_run
/// use agentready_answers::{AnswersFile, Client, Config, Plan, PlanOptions};
///
/// # async fn demo(config: Config) -> Result<(), agentready_answers::Error> {
/// let providers = config.providers();
/// let clients = providers.iter().map(Client::from_env).collect::<Result<Vec<_>, _>>()?;
/// let mut file = AnswersFile::open("answers.jsonl")?;
/// let options = PlanOptions::default().with_run("week 1").with_retry_failed(false);
/// let plan = Plan::new(&config, &providers, file.answers(), &options)?;
/// println!("{:?}: {} calls made already", plan.run(), plan.done());
/// for call in plan.calls() {
///     println!("{} {} {} {} {}", call.provider(), call.model(), call.searches(), call.question(), call.sample());
/// }
/// plan.ask(&clients, |answer| file.append(answer)).await?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Plan {
    schema_version: u32,
    run: Option<String>,
    /// The run's calls that the answers file already has.
    done: usize,
    calls: Vec<Call>,
    #[serde(skip)]
    config: Config,
    #[serde(skip)]
    providers: Vec<Provider>,
}

impl Plan {
    /// The configured questions for each of `providers`, less those that `earlier` has settled with the same
    /// model and search setting. An unnamed first run is called after today's date in UTC. Fails when the configuration has no question.
    pub fn new(
        config: &Config,
        providers: &[Provider],
        earlier: &Answers,
        options: &PlanOptions,
    ) -> Result<Self, Error> {
        let earlier = earlier.as_slice();
        let run = match (&options.run, earlier.last()) {
            (Some(run), _) => Some(run.clone()),
            (None, Some(last)) => last.run().map(str::to_owned),
            (None, None) => Some(Timestamp::now().strftime("%F").to_string()),
        };
        let settled: HashSet<_> = earlier
            .iter()
            .filter(|answer| answer.run() == run.as_deref() && is_current(answer, providers))
            .filter(|answer| answer.is_ok() || (answer.served && !options.retry_served))
            .map(|answer| (answer.provider(), answer.question(), answer.sample))
            .collect();
        let (done, calls): (Vec<_>, _) = all_calls(config, providers)?
            .into_iter()
            .partition(|call| settled.contains(&(call.provider(), call.question(), Some(call.sample))));
        Ok(Self {
            schema_version: 1,
            run,
            done: done.len(),
            calls,
            config: config.clone(),
            providers: providers.to_vec(),
        })
    }

    /// The run's name. It has none when it continues answers that have none.
    pub fn run(&self) -> Option<&str> {
        self.run.as_deref()
    }

    /// How many of the run's calls need not be made again.
    pub fn done(&self) -> usize {
        self.done
    }

    /// Whether an answer belongs to this run, and not to a model or search setting that has been replaced.
    pub fn includes(&self, answer: &Answer) -> bool {
        answer.run() == self.run() && is_current(answer, &self.providers)
    }

    /// The calls to make.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Makes the calls, a few at a time, and hands each answer or failure to `keep` as it arrives.
    ///
    /// Once a provider refuses its key or is out of quota, its other calls fail without being sent. The
    /// configuration's country, time-out and retries, where it has them, overrule the clients'. Fails when a
    /// provider has no client, or as soon as `keep` does, whose error may be of the caller's own type.
    pub async fn ask<E: From<Error>>(
        &self,
        clients: &[Client],
        mut keep: impl FnMut(Answer) -> Result<(), E>,
    ) -> Result<(), E> {
        let lines: Vec<_> = clients.iter().map(|client| Line::new(client, &self.config)).collect();
        let mut calls = Vec::new();
        for call in &self.calls {
            let line = lines.iter().find(|line| line.client.provider().name() == call.provider);
            let line =
                line.ok_or_else(|| Error::config(format!("provider {} has no client", call.provider)))?;
            calls.push(self.answer(call, line));
        }
        let mut answers = stream::iter(calls).buffer_unordered(self.config.concurrency as usize);
        while let Some(answer) = answers.next().await {
            keep(answer)?;
        }
        Ok(())
    }

    async fn answer(&self, call: &Call, line: &Line) -> Answer {
        let mut answer = line.ask(call).await;
        answer.sample = Some(call.sample);
        answer.asked = Some(Asked { model: call.model.clone(), search: call.search });
        answer.answered_at = Some(format!("{:.0}", Timestamp::now()));
        self.run().into_iter().fold(answer, Answer::with_run)
    }
}

/// False when the answer's provider is now asked with another model or search setting.
fn is_current(answer: &Answer, providers: &[Provider]) -> bool {
    let Some(provider) = providers.iter().find(|provider| provider.name() == answer.provider()) else {
        return true;
    };
    match (&answer.asked, &answer.model) {
        (Some(asked), _) => asked.model == provider.model() && asked.search == provider.searches(),
        (None, Some(answered)) => undated(answered) == undated(provider.model()),
        (None, None) => true,
    }
}

/// A model's name without its vendor and date, since `openai/gpt-5` answers as `gpt-5-2025-08-07`.
fn undated(model: &str) -> &str {
    let name =
        model.rsplit('/').next().unwrap_or(model).trim_end_matches(":latest").trim_end_matches("-latest");
    let is_date = |end: &str| end.chars().all(|c| c.is_ascii_digit() || c == '-');
    let starts_date =
        |end: &str| is_date(end) && end[1..].split('-').next().is_some_and(|first| first.len() >= 3);
    name.match_indices('-').find(|(at, _)| starts_date(&name[*at..])).map_or(name, |(at, _)| &name[..at])
}

/// Providers take turns, so that a run that stops early has a fair sample of each.
fn all_calls(config: &Config, providers: &[Provider]) -> Result<Vec<Call>, Error> {
    let questions = config.questions();
    if questions.is_empty() {
        return Err(Error::config("there is nothing to ask: set category, or give questions"));
    }
    let mut calls = Vec::new();
    for sample in 1..=config.repeats {
        for question in &questions {
            calls.extend(providers.iter().map(|provider| Call {
                provider: provider.name().to_owned(),
                model: provider.model().to_owned(),
                search: provider.searches(),
                question: question.clone(),
                sample,
            }));
        }
    }
    Ok(calls)
}

/// A client, and the failure that closed it for this run.
struct Line {
    client: Client,
    closed: OnceLock<Error>,
}

impl Line {
    fn new(client: &Client, config: &Config) -> Self {
        let mut client = config.timeout.into_iter().fold(client.clone(), Client::with_timeout);
        client.country = config.country.clone().or(client.country);
        Self {
            client: config.retries.into_iter().fold(client, Client::with_retries),
            closed: OnceLock::new(),
        }
    }

    async fn ask(&self, call: &Call) -> Answer {
        let result = match self.closed.get() {
            Some(error) => Err(error.clone()),
            None => self.client.ask(&call.question).await,
        };
        match result {
            Ok(reply) => Answer::from_reply(&call.provider, &call.question, reply),
            Err(error) => {
                let mut answer = Answer::failed(&call.provider, &call.question, &error.to_string());
                answer.served = matches!(error.kind(), ErrorKind::NoAnswer | ErrorKind::MalformedReply);
                if matches!(error.kind(), ErrorKind::Unauthorized | ErrorKind::QuotaExhausted) {
                    self.closed.get_or_init(|| error);
                }
                answer
            }
        }
    }
}
