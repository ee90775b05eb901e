//! The HTTP beneath async-openai, whose own would lose an odd error's status and follow redirects with the key.

use std::time::Duration;

use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::error::OpenAIError;
use async_openai::middleware::HttpRequestFactory;
use http::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use reqwest::{Method, Response};

use super::Address;
use crate::model::ModelError;

pub fn client(address: &Address, key: Option<&str>) -> Result<Client<OpenAIConfig>, ModelError> {
    let builder = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
    let builder = if address.is_local() { builder.no_proxy() } else { builder };
    let http =
        builder.connect_timeout(Duration::from_secs(15)).build().map_err(|error| unreachable(address, &error))?;
    let transport = Transport { http: http.clone(), address: address.clone(), key: key.map(Into::into) };
    transport.bearer()?;
    // Each of these would otherwise be taken from another program's variables.
    let config = OpenAIConfig::new().with_api_key("").with_org_id("").with_project_id("");
    let service = tower::service_fn(move |request| transport.clone().send(request));
    Ok(Client::build(http, config.with_api_base(address.to_string())).with_http_service(service))
}

/// Our own error, back out of async-openai's.
pub fn cause(error: OpenAIError) -> ModelError {
    match error {
        OpenAIError::Boxed(error) => error.downcast().map_or(ModelError::Cut, |ours| *ours),
        OpenAIError::JSONDeserialize(..) => ModelError::NotAModel,
        _ => ModelError::Cut,
    }
}

#[derive(Clone)]
struct Transport {
    http: reqwest::Client,
    address: Address,
    key: Option<String>,
}

impl Transport {
    async fn send(self, request: HttpRequestFactory) -> Result<Response, tower::BoxError> {
        let mut request = request.build().await?;
        let is_chat = request.method() == Method::POST;
        request.headers_mut().remove(AUTHORIZATION);
        request.headers_mut().extend(self.bearer()?.map(|bearer| (AUTHORIZATION, bearer)));
        let response =
            self.http.execute(request).await.map_err(|error| {
                if error.is_connect() { unreachable(&self.address, &error) } else { ModelError::Cut }
            })?;
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let (status, wait) = (response.status(), retry_after(header(RETRY_AFTER)));
        if status.is_success() && (!is_chat || header(CONTENT_TYPE).contains("event-stream")) {
            return Ok(response);
        }
        let body = response.text().await?;
        if !status.is_success() {
            // Some servers repeat the key that they refuse.
            let body = self.key.iter().fold(body, |body, key| body.replace(key, "…"));
            return Err(ModelError::from_response(status.as_u16(), &body, wait).into());
        }
        // A reply that came whole is a stream of one event.
        let events = match serde_json::from_str::<serde_json::Value>(&body) {
            Ok(whole) => format!("data: {whole}\n\n"),
            Err(_) if body.contains("data:") => body,
            Err(_) => return Err(ModelError::NotAModel.into()),
        };
        Ok(http::Response::new(events).into())
    }

    fn bearer(&self) -> Result<Option<HeaderValue>, ModelError> {
        let bearer = self.key.as_ref().map(|key| HeaderValue::from_str(&format!("Bearer {key}")));
        bearer.transpose().map_err(|_| ModelError::MalformedKey)
    }
}

/// Seconds, or a date.
fn retry_after(header: &str) -> Option<Duration> {
    let until =
        || jiff::fmt::rfc2822::parse(header).ok()?.timestamp().duration_since(jiff::Timestamp::now()).try_into().ok();
    header.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).or_else(until)
}

fn unreachable(address: &Address, error: &reqwest::Error) -> ModelError {
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    ModelError::Unreachable {
        url: address.to_string(),
        cause: causes.last().map(ToString::to_string).unwrap_or_default(),
    }
}
