//! The words that agents are judged by, in lower case.
//!
//! `|` separates entries. An entry matches anywhere, unless `^` ties it to the start of a word or `$` to the end.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A tool or service. Automation wherever it stands.
    Service,
    /// Automation, unless it is part of a device's name.
    Strong,
    /// Automation, except on a personal device, where it may be part of an app's name.
    Weak,
    /// Excuses the words inside it.
    Harmless,
    Link,
    Device,
    Desktop,
    Engine,
    /// A browser or player that does not follow the Mozilla convention.
    Browser,
    /// With an engine and a desktop platform, this may stand anywhere in the agent.
    DesktopApp,
}

pub const TABLES: &[(Mark, &str)] = &[
    (Mark::Service, LIBRARIES),
    (Mark::Service, REMOTE_BROWSERS),
    (Mark::Service, MONITORS),
    (Mark::Service, SCANNERS),
    (Mark::Service, FETCHERS),
    (Mark::Strong, STRONG),
    (Mark::Weak, WEAK),
    (Mark::Harmless, HARMLESS),
    (Mark::Link, "http:|https:|^www.|[at]|(at)"),
    (Mark::Device, DEVICES),
    (Mark::Desktop, DESKTOPS),
    (Mark::Engine, ENGINES),
    (Mark::Browser, BROWSERS),
    (Mark::DesktopApp, "mozilla/|electron/"),
];

const LIBRARIES: &str = "^curl$|libcurl|pycurl|^wget|python|^axios/|node-fetch|go-http|httpclient|http-client|http_client|
    libwww-perl|^php$|guzzle|scrapy|aiohttp|^httpx|httrack|jsdom|postman|powershell|winhttp|^ruby/|^java/1|^java/2|jersey/|
    ^httpie|htmlunit|mechanize|nutch|heritrix|^colly$|indy library|^lwp|^dart/|fasthttp";

const REMOTE_BROWSERS: &str = "headless|phantomjs|puppeteer|playwright|selenium|webdriver|slimerjs|casperjs|cypress/|
    ^splash$|prerender|rendertron|wkhtml|browserless|browsershots|lighthouse|pagespeed|page speed|^ptst|gtmetrix|
    speedcurve|dareboost|webpagetest|sitespeed|^ylt$|debugbear|calibreapp|ghost inspector|ghostinspector|katalon|
    ^percy$|applitools|miniature.io|url2png|urlbox|thum.io|shrinktheweb|pagepeeker|nitropack|wp rocket|wp-rocket";

const MONITORS: &str = "pingdom|statuscake|site24x7|catchpoint|newrelic|new relic|datadog|dynatrace|ruxit|appinsights|
    thousandeyes|^rigor$|checkly|uptrends|^keynote|^ktxn|^khte$|gomezagent|gomeza$|alertsite|nagios|zabbix|^prtg|icinga|
    ^neustar|^splunk|appdynamics|^dotcom-|dmbrowser|^apica|nodeping|hetrix|dejaclick|functionize|^oh dear|^ohdear|grafana|^k6/|jmeter|gatling|
    loadimpact|blazemeter|siteimprove|silktide|monsido|^deque|audioeye|accessibe|observepoint|contentking|^hotjar|
    onetrust|cookiehub|usercentrics|trustarc|cookiefirst|^termly|^iubenda|visualping|^distill|linktiger|marketgoo|woorank|
    seositecheckup|screaming frog|sitebulb|^lumar|oncrawl|botify|^ryte$|seobility|sistrix|semrush|ahrefs|^collapsify|
    ^readable/|^foregenix|^sindup|testlocally";

const SCANNERS: &str = "nikto|^nmap|masscan|zgrab|sqlmap|nessus|openvas|qualys|acunetix|netsparker|invicti|^nuclei|
    ^burp|wpscan|detectify|censys|shodan|^expanse|netcraft|hardenize|securityheaders|watchtowr|^intruder|^probely|
    tenable|rapid7|^zap/|arachni|^w3af|dirbuster|gobuster|^ffuf|wfuzz|jorgee|zmeu|morfeus|^xmco|sitelock|^sucuri|
    virustotal|urlscan|zscaler|bitsight|securityscorecard|^upguard|whatweb|wappalyzer|builtwith|datanyze|dataprovider|
    netsystemsresearch|{jndi|mozlila|<script|sleep(|select(|union select|onerror=";

const FETCHERS: &str = "^google-|-google$|googleother|googleagent|googleimageproxy|googleproducer|googledocs|googleweblight|
    google favicon|google web|google page|google search console|google keyword|google pp|google wireless|google.com|
    googlemessages|googlestackdriver|googleassociation|appengine|bingpreview|msnptc|facebookexternal|
    facebookcatalog|facebookplatform|^meta-external|^meta-webindexer|whatsapp/|^swcd$|skypeuripreview|^embedly|iframely|
    ^slurp|yahoo! |yahoomailproxy|yahoocachesystem|y!j|^yeti/|^daum/|daumoa|^ia_archiver|qwantify|^teoma|ask jeeves|
    ^ichiro|^larbin|^seekport|^yacy|^mojeek|^coccocbot|^feedly|^reeder|^readkit|^feeddler|netnewswire|^downcast|feedburner|inoreader|newsblur|netvibes|bloglovin|
    flipboardproxy|^outbrain|^taboola|criteo|grapeshot|proximic|^admantx|^gumgum|^peer39|doubleverify|^moatbot|
    ^ias-|mixnode|^diffbot|^omgili|^scoutjet|^hubspot|^zapier|^ifttt|^pocketparser|^instapaper|^readability|wordpress/|
    jetpack|^drupal|^mastodon|^pleroma|^akkoma|^misskey|^friendica|cloudflare|^akamai|^fastly|cloudinary|^imgix|^thumbor|
    qcloudcdn|wechatdevtools|^transcoder|^anthropic|^openai|^cohere|chatgpt-|claude-|perplexity-|-user/|^novaact|^firecrawl|^tavily|
    amazonbuyforme|^amzn-|gemini-|^devin$|^opencode|^manus-|^newsai|^pageburst|mediapartners|^adbeat|^ips-agent";

const STRONG: &str = "bot$|bots$|robot|crawl|spider|scrape|scraping|archiver|indexer|fetcher|synthetic|monitoring|uptime|validator|
    screenshot|snapshot|inspector|inspection|optimizer|analyzer|analyser|classifier|checker|linkcheck|healthcheck|
    health-check|-agent$|^probe$|observatory|^preview$|verification|verifier|^audit$|siteaudit|extractor|harvest|^seo$|-scan$";

const WEAK: &str = "bot|scan|check|monitor|fetch|preview|^agent$|agent/|probe|audit|^seo|survey|research|archive|index|
    ^feed|feed$|^rss|rss$|parser|^proxy|proxy$|render|capture|thumb|^test|test$|tester|testing|verif|analy|^ping|metrics|
    insights|^sitemap|^link$|download|collector|discover|^security|vulnerab|pentest|^cron|webhook|^api$|^sdk$|^cache|
    warmer|^hook|favicon|^tracker|automat|^service$|^server$|^site$|^url$|measure|^perf$|performance|^search$";

const HARMLESS: &str = "cubot|caboto|abbot|talbot|botim|bottle|bottom|botswana|botanic|^both$|^botox|^robota|sabot|turbotax|
    irobot|roborock|switchbot|user-agent|user agent|useragent|^agentweb|windows server|service pack|up.link|d-link|tp-link|
    ^google-tr|^google-pixel|^google-nexus|google-tv|chrome-google|media center|gwx:download|-security|technology%20preview|embedded web|free download manager|
    ^mozacfetch|^lighthouse browser";

const DEVICES: &str = "android|iphone|^ipad|^ipod|^ios$|ipados|watchos|tvos|cfnetwork|dalvik|windows phone|windows mobile|
    windows ce|iemobile|blackberry|^bb10|playbook|symbian|symbos|series60|series40|^s60|midp|cldc|j2me|^brew|^bada|^maui|
    ^wap$|wap2|^wap-|up.browser|^mmp/|obigo|teleca|^nokia|^samsung|^sonyericsson|^lg-|^lge|^mot-|^andr0id|^sec-|^sie-|^htc|^zte|
    ^huawei|^alcatel|^docomo|^kddi|^softbank|^vodafone|kaios|^mobile;|^tablet;|tizen|webos|web0s|harmonyos|openharmony|
    sailfish|meego|maemo|^palm|^kindle|^silk|^kobo|smarttv|smart-tv|smart tv|hbbtv|nettv|^netcast|^viera|^bravia|^aquos|
    ^vidaa|googletv|appletv|apple tv|^roku|^crkey|^tv$|^dtv|^stb$|playstation|nintendo|^xbox|^oculus|^tesla|^qtcar|^sonos|
    ^ucweb|ucbrowser|^fban|^mobile safari|^yunos|^aliyunos";

const DESKTOPS: &str = "windows|^win$|^win9|^winnt|macintosh|^mac$|mac_p|macos|^x11|linux|^cros$|bsd|sunos|solaris|ubuntu|debian|
    fedora|cygwin|.net clr|^os/2|^beos|^haiku|amiga|morphos|risc os|^qnx|^irix|^aix$|hp-ux|openvms|^unix|darwin|fuchsia|syllable|^wayland|
    ^gnu$|dragonfly|^aros|serenity|^mobile$";

const ENGINES: &str =
    "webkit|gecko|trident|^msie|khtml|presto|goanna|^safari|^chrome/|^firefox|^konqueror|^rv:|^servo|libweb";

const BROWSERS: &str = "] (x11|] (win|; i)|browser$|^duckduckgo/|^hotjava|^oregano|^antgalio|^opera$|^lynx/|^links (|^elinks|^w3m|^dillo|^netsurf|^ibrowse|amigavoyager|^aweb|ncsa_mosaic|
    ncsa mosaic|netfront|^icab|^omniweb|^midori|^epiphany|^uzbl|^luakit|^surf/|^netscape|^ladybird|^charon|^abrowse|
    ^polaris|^openwave|^dolfin|^jasmine|^bunjalloo|^avantgo|^webpositive|^netpositive|^offbyone|^arachne|^emacs|
    ^webtv|^amigaos|^outlook-express|microsoft office/|^ms-office|^quicktime|
    ^itunes/|^mozacfetch|^googleapp/|^goggalaxy|^pinterest/|^microsoft outlook|^thunderbird/|^valve steam";

/// Words that say nothing about who an agent is, in any letter case.
pub const BROWSER_PARTS: &[&str] = &[
    "mozilla",
    "compatible",
    "windows",
    "nt",
    "win64",
    "wow64",
    "x64",
    "x11",
    "linux",
    "x86_64",
    "i686",
    "macintosh",
    "intel",
    "mac",
    "os",
    "applewebkit",
    "khtml",
    "like",
    "gecko",
    "chrome",
    "safari",
    "firefox",
    "version",
    "mobile",
    "android",
    "iphone",
    "cpu",
    "build",
    "msie",
    "trident",
    "rv",
    "en-us",
    "http",
    "https",
    "www",
];

pub const TOP_LEVEL_DOMAINS: &str = "com net org io co ai app dev info biz me eu uk de fr nl it es pl ru cz ch at se no dk fi be pt br jp cn kr in au ca us \
     edu gov xyz tech site online cloud ly gy to tv fm sh cc";
