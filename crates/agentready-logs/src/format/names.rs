//! What servers call each field: JSON keys, W3C columns and nginx variables.

/// A part of a request that a format can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    RequestLine,
    Method,
    Target,
    Query,
    Host,
    Client,
    ForwardedFor,
    Agent,
    Referer,
    Status,
    Bytes,
    Date,
    Time,
    SignatureAgent,
    SignatureInput,
    Signature,
    /// A whole log line inside an envelope.
    Message,
    // The slots below hold nothing. Their values go to one of those above, or mark the line as internal.
    /// An agent that may be percent-encoded.
    EncodedAgent,
    /// A path that may lack its first slash.
    RelativeTarget,
    /// What a firewall did with the request.
    Action,
    /// False on the line of a shield, which an edge server asked on the client's behalf.
    IsEdge,
    IsSubrequest,
    /// The id of the request that set this one off, or zeros.
    Parent,
    /// Cloudflare's word for who asked.
    Initiator,
    /// The name of the log within a server that mixes several.
    Logger,
}

pub const SLOTS: usize = Slot::Message as usize + 1;

/// A slot, and how strong the name's claim to it is when a line has several names for it.
pub type Meaning = (Slot, u8);

/// Names in lower case without punctuation, so that `User-Agent`, `userAgent` and `user_agent` are one.
pub struct Name {
    letters: [u8; 40],
    length: usize,
}

impl Name {
    pub fn new(parts: &[&[u8]]) -> Self {
        let mut name = Self { letters: [0; 40], length: 0 };
        for part in parts {
            for byte in part.iter().filter(|byte| byte.is_ascii_alphanumeric()) {
                let Some(place) = name.letters.get_mut(name.length) else { return name };
                *place = byte | 0x20;
                name.length += 1;
            }
        }
        name
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.letters[..self.length]
    }

    pub fn meaning(&self) -> Option<Meaning> {
        use Slot::*;
        Some(match self.as_bytes() {
            b"request" | b"requestline" | b"httprequest" => (RequestLine, 1),

            b"method" | b"verb" => (Method, 1),
            b"requestmethod"
            | b"httpmethod"
            | b"csmethod"
            | b"clientrequestmethod"
            | b"reqmethod"
            | b"httprequestmethod" => (Method, 2),

            b"path" | b"clientrequestpath" | b"csuristem" | b"urlpath" | b"documenturi" | b"httppath" => {
                (Target, 1)
            }
            b"uri" | b"url" | b"csuri" | b"requestpath" | b"httpurl" | b"httpuri" => (Target, 2),
            b"requesturi" | b"requesturl" | b"clientrequesturi" | b"urloriginal" | b"urlfull" => (Target, 3),
            b"xenvoyoriginpath" | b"xenvoyoriginalpath" => (Target, 3),

            b"reqpath" => (RelativeTarget, 2),

            b"args" | b"query" | b"querystr" | b"querystring" | b"csuriquery" | b"urlquery"
            | b"requestquery" => (Query, 1),

            b"servername" => (Host, 1),
            b"host" | b"cshost" | b"vhost" | b"domain" | b"urldomain" => (Host, 2),
            b"httphost" | b"requesthost" | b"clientrequesthost" | b"reqhost" | b"authority"
            | b"xhostheader" => (Host, 3),

            b"ip" | b"ipaddress" | b"client" | b"remote" | b"remotehost" | b"clientaddr" | b"sourceip"
            | b"sourceaddress" => (Client, 1),
            b"remoteaddr" | b"remoteaddress" | b"clientaddress" | b"downstreamremoteaddress" => (Client, 2),
            b"remoteip" | b"cip" | b"clienthost" => (Client, 3),
            b"clientip" | b"cliip" | b"fwd" => (Client, 4),

            b"cfconnectingip" | b"httpcfconnectingip" | b"requestcfconnectingip" | b"cscfconnectingip" => {
                (ForwardedFor, 1)
            }
            b"xforwardedfor"
            | b"httpxforwardedfor"
            | b"requestxforwardedfor"
            | b"csxforwardedfor"
            | b"forwardedfor"
            | b"xff"
            | b"proxyaddxforwardedfor"
            | b"xforwardfor" => (ForwardedFor, 2),

            b"agent" => (Agent, 1),
            b"ua" => (EncodedAgent, 1),
            b"csuseragent" => (EncodedAgent, 2),
            b"useragent"
            | b"httpuseragent"
            | b"requestuseragent"
            | b"clientrequestuseragent"
            | b"useragentoriginal" => (Agent, 2),

            b"referer"
            | b"referrer"
            | b"httpreferer"
            | b"httpreferrer"
            | b"requestreferer"
            | b"requestreferrer"
            | b"csreferer"
            | b"csreferrer"
            | b"clientrequestreferer"
            | b"httprequestreferrer" => (Referer, 1),

            b"code" | b"response" => (Status, 1),
            b"status"
            | b"statuscode"
            | b"httpstatus"
            | b"httpstatuscode"
            | b"responsecode"
            | b"responsestatus"
            | b"scstatus"
            | b"responsecodesent"
            | b"resstatuscode"
            | b"responsestatuscode"
            | b"httpresponsestatuscode" => (Status, 2),
            b"downstreamstatus" | b"edgeresponsestatus" => (Status, 3),

            b"size"
            | b"bytes"
            | b"bytessent"
            | b"scbytes"
            | b"responsesize"
            | b"responsebytes"
            | b"responsebytesize"
            | b"responsebodysize"
            | b"responsebodybytes"
            | b"sentbytes"
            | b"httpresponsebodybytes" => (Bytes, 1),
            b"bodybytessent" | b"downstreamcontentsize" | b"edgeresponsebytes" => (Bytes, 2),

            b"datelocal" => (Date, 1),
            b"date" => (Date, 2),
            b"timelocal" | b"datetime" | b"timegenerated" | b"timegeneratedutc" | b"timeutc"
            | b"edgeendtimestamp" => (Time, 1),
            b"time" | b"ts" | b"timestamp" | b"timeiso8601" | b"msec" | b"timestampms" | b"startlocal" => {
                (Time, 2)
            }
            b"starttime" | b"reqtimesec" | b"startutc" | b"edgestarttimestamp" => (Time, 3),

            b"signatureagent" | b"httpsignatureagent" | b"requestsignatureagent" | b"cssignatureagent" => {
                (SignatureAgent, 1)
            }
            b"signatureinput" | b"httpsignatureinput" | b"requestsignatureinput" | b"cssignatureinput" => {
                (SignatureInput, 1)
            }
            b"signature" | b"httpsignature" | b"requestsignature" | b"cssignature" => (Signature, 1),

            b"action" => (Action, 1),
            b"fastlyisedge" | b"isreceivedfromclient" => (IsEdge, 1),
            b"workersubrequest" | b"fastlyisshield" => (IsSubrequest, 1),
            b"parentrayid" => (Parent, 1),
            b"clientrequestsource" => (Initiator, 1),
            b"logger" | b"category" => (Logger, 1),

            b"message" | b"msg" => (Message, 1),
            b"log" | b"textpayload" | b"line" => (Message, 2),
            _ => return None,
        })
    }

    /// What an object with this name holds, when that is of any use.
    pub fn container(&self) -> Option<Container> {
        Some(match self.as_bytes() {
            b"request" | b"req" | b"proxy" | b"httprequest" => Container::Request,
            b"headers" | b"requestheaders" => Container::Headers,
            b"http" | b"jsonpayload" | b"fields" | b"nginx" | b"access" | b"attributes" | b"json"
            | b"properties" => Container::Plain,
            b"response" | b"responsebody" | b"res" | b"url" | b"source" | b"client" | b"useragent" => {
                Container::Prefix
            }
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// Its keys mean what they would at the top level.
    Plain,
    /// It describes the request, so its keys win over the same keys at the top level.
    Request,
    /// It holds request headers. A client can invent those, so only a few are read.
    Headers,
    /// Its keys mean something only after its own name, as in `source.ip`.
    Prefix,
}
