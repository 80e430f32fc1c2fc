//! `pirc mcp`: the tutor and the findings as tools, so that an assistant can coach from facts.
//!
//! **Invariant:** standard output carries only the protocol, and no result holds a name.

mod author;
mod findings;
mod games;
mod learning;
mod openings;
mod resources;
mod tool;
mod training;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams,
    GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult, ListResourcesResult,
    ListToolsResult, PaginatedRequestParams, Prompt, PromptMessage, ReadResourceRequestParams,
    ReadResourceResponse, ReadResourceResult, ResourceContents, Role, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use self::tool::Tool;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::games::Mask;
use crate::tutor::TutorContext;

/// Each prompt's name, purpose and text.
const PROMPTS: [(&str, &str, &str); 2] = [
    (
        "coach",
        "Coach the player: as a chess teacher, a planner of practice and a source of motivation",
        include_str!("../../../content/coach.md"),
    ),
    (
        "review_brochure",
        "Read the brochure as a coach would, and improve the pages that miss their point",
        include_str!("../../../content/review-brochure.md"),
    ),
];

struct Server {
    /// One call at a time.
    tutor: Arc<Mutex<TutorContext>>,
    tools: Vec<Tool>,
    mask: Mask,
}

type Context = RequestContext<RoleServer>;
type Page = Option<PaginatedRequestParams>;

/// Until standard input ends.
pub fn serve(tutor: TutorContext) -> Result<()> {
    let mask = Mask::new(tutor.snapshot().inputs.player.iter()).for_prose();
    let tools = [
        games::tools(),
        learning::tools(),
        training::tools(),
        findings::tools(),
        author::tools(),
        openings::tools(),
    ]
    .into_iter()
    .flatten()
    .collect();
    let server = Server { tutor: Mutex::new(tutor).into(), tools, mask };
    let failed = |error: &dyn std::fmt::Display| {
        Diagnostic::new(format!("the MCP server has stopped: {error}"))
    };
    // The opponent's engine ends with the thread that started it.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .thread_keep_alive(Duration::from_secs(3600))
        .build();
    let runtime = runtime.map_err(|error| failed(&error))?;
    let served = runtime.block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(|error| failed(&error)),
            Err(rmcp::service::ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => {
                Err(failed(&error).hint("this command is for an assistant's program to start"))
            }
        }
    });
    runtime.shutdown_background();
    served
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build())
            .with_server_info(Implementation::new("pirc", env!("CARGO_PKG_VERSION")))
            .with_instructions("A chess tutor with Stockfish and the player's own games behind it. Take every move, score and reason from the tools. The prompt `coach` says how to lead a lesson, and `review_brochure` how to edit the brochure.")
    }

    async fn list_tools(&self, _: Page, _: Context) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(
            self.tools.iter().map(|tool| tool.listed.clone()).collect(),
        ))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: Context,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool = self.tools.iter().find(|tool| tool.listed.name == request.name);
        let run = tool
            .ok_or_else(|| ErrorData::invalid_params("there is no such tool", None))?
            .run
            .clone();
        let (tutor, arguments) = (self.tutor.clone(), request.arguments.unwrap_or_default());
        let work = move || {
            run(&mut tutor.lock().unwrap_or_else(PoisonError::into_inner), arguments.into())
        };
        let done = tokio::task::spawn_blocking(work).await;
        Ok(match done.map_err(|_| ErrorData::internal_error("the tool could not finish", None))? {
            Ok(value) => CallToolResult::structured(value),
            Err(why) => {
                CallToolResult::error(vec![ContentBlock::text(self.mask.apply(&why.to_string()))])
            }
        }
        .into())
    }

    async fn list_resources(&self, _: Page, _: Context) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(resources::list()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let text = resources::read(&request.uri)
            .ok_or_else(|| ErrorData::resource_not_found("there is no such resource", None))?;
        Ok(ReadResourceResult::new(vec![
            ResourceContents::text(text, request.uri).with_mime_type(resources::MARKDOWN),
        ])
        .into())
    }

    async fn list_prompts(&self, _: Page, _: Context) -> Result<ListPromptsResult, ErrorData> {
        let prompts = PROMPTS.map(|(name, about, _)| Prompt::new(name, Some(about), None));
        Ok(ListPromptsResult::with_all_items(prompts.into()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: Context,
    ) -> Result<GetPromptResponse, ErrorData> {
        let prompt = PROMPTS.into_iter().find(|(name, ..)| *name == request.name);
        let (.., text) =
            prompt.ok_or_else(|| ErrorData::invalid_params("there is no such prompt", None))?;
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]).into())
    }
}
