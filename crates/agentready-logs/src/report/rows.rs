//! The parts of a report.

use super::record::record;
use crate::Purpose;

record! {
    /// How much of the input was read. Blank lines and `#` headers are not counted.
    LineCounts {
        /// Parsed and skipped lines together.
        total: u64 => u64,
        /// Lines that are requests.
        parsed: u64 => u64,
        /// Lines that are not.
        skipped: u64 => u64,
        /// Parsed lines that the period or the hosts left out.
        filtered: u64 => u64,
        /// The first five skipped lines, by source and number.
        first_skipped: Vec<SkippedLine> => &[SkippedLine],
    }
}

record! {
    /// Where a line was skipped, and why. Its text is not kept, since it may hold an address.
    #[derive(Eq, PartialOrd, Ord)]
    SkippedLine {
        /// The name that its reader was given.
        source: String => &str,
        /// Its number, from 1. In a JSON array, the number of the record.
        line: u64 => u64,
        /// Why, in words.
        cause: String => &str,
    }
}

record! {
    /// The requests that carried one bot's name.
    BotTraffic {
        /// The bot.
        name: String => &str,
        /// Who runs it.
        company: String => &str,
        /// What it fetches pages for.
        purpose: Purpose => Purpose,
        /// All its requests, whatever their path or status.
        requests: u64 => u64,
        /// The size of the responses.
        bytes: u64 => u64,
        /// What it got.
        statuses: StatusCounts => &StatusCounts,
        /// Whether its addresses bear out its name.
        identity: IdentityCounts => &IdentityCounts,
        /// Requests that were turned away: 401, 402, 403, 406, 429, 444 or 451.
        refused: u64 => u64,
        /// Those of the refused whose address or signature bore out the name.
        refused_verified: u64 => u64,
    }
}

record! {
    /// Requests by class of status.
    #[derive(Default, Eq)]
    StatusCounts {
        /// 2xx.
        #[serde(rename = "2xx")]
        success: u64 => u64,
        /// 3xx, which includes 304.
        #[serde(rename = "3xx")]
        redirect: u64 => u64,
        /// 4xx.
        #[serde(rename = "4xx")]
        client_error: u64 => u64,
        /// 5xx.
        #[serde(rename = "5xx")]
        server_error: u64 => u64,
        /// 1xx, or no response.
        other: u64 => u64,
    }
}

record! {
    /// Requests by [`Identity`](crate::Identity).
    #[derive(Default, Eq)]
    IdentityCounts {
        /// From an address in the provider's list.
        verified: u64 => u64,
        /// Signed with a key of the provider.
        #[serde(default)]
        verified_by_signature: u64 => u64,
        /// From an address outside the list. Lists change, so this does not prove a fake.
        not_in_ranges: u64 => u64,
        /// From a CDN or proxy, which hides the client.
        behind_proxy: u64 => u64,
        /// The provider publishes no list that could cover them.
        no_ranges_published: u64 => u64,
        /// The list or the address was not at hand.
        not_checked: u64 => u64,
    }
}

record! {
    /// The requests that carried a Web Bot Auth signature in one agent's name.
    SignedAgent {
        /// Its host, such as `chatgpt.com`; `None` for requests that name no agent.
        agent: Option<String> => Option<&str>,
        /// What their signatures showed.
        signatures: SignatureCounts => &SignatureCounts,
    }
}

record! {
    /// Signed requests by outcome. Only the verified ones are known to be the agent's.
    #[derive(Default, Eq)]
    SignatureCounts {
        /// A key of the agent signed them, and the signature was current.
        verified: u64 => u64,
        /// The signature was genuine, but its time had passed.
        expired: u64 => u64,
        /// The signature was malformed or did not fit the request.
        invalid: u64 => u64,
        /// The key was not at hand.
        unknown_key: u64 => u64,
        /// The line lacks the time, or something that the signature covers.
        not_checked: u64 => u64,
    }
}

record! {
    /// The requests of all bots with one purpose.
    PurposeTraffic {
        /// The purpose.
        purpose: Purpose => Purpose,
        /// Their requests.
        requests: u64 => u64,
        /// The size of the responses.
        bytes: u64 => u64,
    }
}

record! {
    /// What one company's AI bots took, and what its assistants sent back.
    CompanyTraffic {
        /// The company.
        name: String => &str,
        /// Requests by its training, AI search and user-fetch bots.
        ai_requests: u64 => u64,
        /// Visits from its assistants; `None` when the log cannot show them.
        referred_visits: Option<u64> => Option<u64>,
        /// AI requests for each referred visit; `None` without a visit.
        crawl_to_refer: Option<f64> => Option<f64>,
    }
}

record! {
    /// One UTC day.
    DayTraffic {
        /// As `2026-05-01`.
        date: String => &str,
        /// All requests.
        requests: u64 => u64,
        /// Training, AI search and user fetches together.
        ai_requests: Option<u64> => Option<u64>,
        /// Requests by training bots.
        training: Option<u64> => Option<u64>,
        /// Requests by AI search bots.
        ai_search: Option<u64> => Option<u64>,
        /// Requests by bots that fetch for a user.
        user_fetch: Option<u64> => Option<u64>,
        /// Requests by classic search bots.
        classic_search: Option<u64> => Option<u64>,
        /// Pages that browsers asked for.
        human_page_views: Option<u64> => Option<u64>,
        /// Those that an assistant referred.
        ai_referred_visits: Option<u64> => Option<u64>,
    }
}

record! {
    /// What AI bots asked of one page.
    PageTraffic {
        /// The host, where the log has one.
        host: Option<String> => Option<&str>,
        /// The path, without its query.
        path: String => &str,
        /// Training, AI search and user fetches together.
        ai_requests: u64 => u64,
        /// Requests by training bots.
        training: u64 => u64,
        /// Requests by AI search bots.
        ai_search: u64 => u64,
        /// Requests by bots that fetch for a user.
        user_fetch: u64 => u64,
        /// Visits that assistants sent to it; `None` when the log cannot show them.
        referred_visits: Option<u64> => Option<u64>,
    }
}

record! {
    /// The visits that one assistant referred.
    AssistantTraffic {
        /// The assistant.
        name: String => &str,
        /// Who runs it.
        company: String => &str,
        /// Its visits.
        visits: u64 => u64,
        /// Where most of them arrived.
        landing_pages: Vec<LandingPage> => &[LandingPage],
    }
}

record! {
    /// A page where referred visitors arrived.
    LandingPage {
        /// The host, where the log has one.
        host: Option<String> => Option<&str>,
        /// The path, without its query.
        path: String => &str,
        /// How many.
        visits: u64 => u64,
    }
}

record! {
    /// Pages that training bots read, but that no AI search or user-fetch bot asked for and no assistant sent anyone to.
    TrainingOnly {
        /// How many there are; `None` when the log has no agents.
        count: Option<u64> => Option<u64>,
        /// The most requested of them.
        pages: Vec<TrainingOnlyPage> => &[TrainingOnlyPage],
    }
}

record! {
    /// One of the [`TrainingOnly`] pages.
    TrainingOnlyPage {
        /// The host, where the log has one.
        host: Option<String> => Option<&str>,
        /// The path, without its query.
        path: String => &str,
        /// Requests by training bots.
        requests: u64 => u64,
    }
}

record! {
    /// Automation outside the bot table, grouped by the name in its agent.
    AutomationTraffic {
        /// Such as `AhrefsBot` or `curl`.
        name: String => &str,
        /// Its requests.
        requests: u64 => u64,
    }
}

record! {
    /// An address list that identities were checked against.
    #[derive(Eq, PartialOrd, Ord)]
    ListInfo {
        /// Such as `gptbot`.
        name: String => &str,
        /// The date that its provider gave it.
        created: Option<String> => Option<&str>,
        /// How many ranges it has.
        prefixes: u64 => u64,
    }
}

record! {
    /// Something that limits what the numbers mean.
    Note {
        /// A stable code, such as `referer_not_logged` or `page_limit`.
        code: String => &str,
        /// The same for a person.
        message: String => &str,
    }
}
