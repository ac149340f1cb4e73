// The requests and messages of protocol.md. Do not edit: this is generated from common/protocol by
//   scripts/build --target print-types && build/bin/print-types > client/web/protocol.d.ts

export interface AcceptRequest {
  type: "accept";
  player: string;
  rows?: number;
  cols?: number;
  k?: number;
  exact?: boolean;
  clock?: ClockFields;
  games?: number;
  openings?: number;
}

export interface AddBotRequest {
  type: "add_bot";
  tournament: string;
  bot: Level;
}

export interface AddMembersRequest {
  type: "add_members";
  class: string;
  names: string[];
  only_new?: boolean;
}

export interface AddToRosterRequest {
  type: "add_to_roster";
  tournament: string;
  names: string[];
}

export interface AnalyseRequest {
  type: "analyse";
  game?: number;
  room?: string;
  tournament?: string;
}

export interface AnalysisMessage {
  type: "analysis";
  game: number;
  complete: boolean;
  mistakes: Mistake[];
  advantage?: number[];
}

export interface Attempt {
  name: string;
  entered_as?: string;
}

export type Cell = [row: number, col: number];

export interface ChallengeRequest {
  type: "challenge";
  player: string;
  rows?: number;
  cols?: number;
  k?: number;
  exact?: boolean;
  clock?: ClockFields;
  games?: number;
  openings?: number;
  room?: string;
  private?: boolean;
}

export interface ChallengeWithdrawnMessage {
  type: "challenge_withdrawn";
  from: string;
}

export interface ChallengedMessage {
  type: "challenged";
  from: string;
  terms: TermsFields;
  rematch?: number;
  private?: boolean;
}

export interface ClassHeading {
  class: string;
  members: number;
}

export interface ClassMessage {
  type: "class";
  class: string;
  members: Member[];
}

export interface ClassReportMessage {
  type: "class_report";
  class: string;
  ladders: LadderKind[];
  tournaments: ReportedTournament[];
  pupils: ReportedPupil[];
  ladders_left_out?: number;
}

export interface ClassReportRequest {
  type: "class_report";
  class: string;
}

export interface ClassRequest {
  type: "class";
  class: string;
}

export interface ClassTournamentsMessage {
  type: "class_tournaments";
  class: string;
  tournaments: TournamentHeading[];
}

export interface ClassesMessage {
  type: "classes";
  classes: ClassHeading[];
}

export interface ClassesRequest {
  type: "classes";
}

export interface ClockFields {
  initial_ms?: number;
  increment_ms?: number;
  move_ms?: number;
}

export interface ClocksMessage {
  type: "clocks";
  game: number;
  paused: boolean;
  time_ms: { O: number; X: number; };
}

export interface CorrectResultRequest {
  type: "correct_result";
  tournament: string;
  game?: number;
  pairing?: number;
  number?: number;
  result: Result;
}

export interface CreateClassRequest {
  type: "create_class";
  class: string;
  names?: string[];
}

export interface CreateTournamentRequest {
  type: "create_tournament";
  tournament: string;
  format: Format;
  rows?: number;
  cols?: number;
  k?: number;
  exact?: boolean;
  clock?: ClockFields;
  games?: number;
  openings?: number;
  rounds?: number;
  minutes?: number;
  break_ms?: number;
  pace_ms?: number;
  roster?: string[];
  class?: string;
}

export type Decider =
  | "extra_games"
  | "forfeit"
  | "time"
  | "entry_order"
  | "other";

export interface DeclineRequest {
  type: "decline";
  player: string;
}

export interface DeclinedMessage {
  type: "declined";
  player: string;
  what?: Offering;
  lapse?: Lapse;
}

export interface DeleteClassRequest {
  type: "delete_class";
  class: string;
}

export interface DeleteTournamentRequest {
  type: "delete_tournament";
  tournament: string;
}

export interface DoneMessage {
  type: "done";
}

export interface EndTournamentRequest {
  type: "end_tournament";
  tournament: string;
}

export interface EnterRequest {
  type: "enter";
  tournament: string;
  name?: string;
}

export interface EnteredMessage {
  type: "entered";
  tournament: string;
}

export type ErrorCause =
  | "not_json"
  | "not_utf8"
  | "nested_too_deeply"
  | "unknown_type"
  | "missing_field"
  | "wrong_type"
  | "field_out_of_range"
  | "invalid_name"
  | "wrong_value"
  | "already_greeted"
  | "nothing_to_take_back"
  | "reseat_of_member"
  | "class_has_tournament"
  | "wrong_status"
  | "too_few_entrants"
  | "no_roster"
  | "knockout_settled"
  | "no_certificate"
  | "hello_first"
  | "bad_protocol"
  | "bad_name"
  | "name_is_a_code"
  | "name_held"
  | "name_of_member"
  | "name_in_tournament"
  | "name_of_entrant"
  | "class_exists"
  | "tournament_exists"
  | "password_missing"
  | "password_wrong"
  | "bad_code"
  | "guest_cannot_play"
  | "needs_admin_key"
  | "not_for_outsiders"
  | "game_not_over"
  | "not_in_tournaments"
  | "hint_needs_built_in"
  | "recently_declined"
  | "tournament_over"
  | "no_late_entries"
  | "was_removed"
  | "not_in_class"
  | "not_on_roster"
  | "not_in_matches"
  | "not_playing"
  | "wrong_game"
  | "wrong_ply"
  | "opening_not_ready"
  | "already_moved"
  | "not_your_turn"
  | "off_the_board"
  | "occupied"
  | "in_a_game"
  | "in_a_tournament"
  | "already_waiting"
  | "player_busy"
  | "analysis_running"
  | "room_full"
  | "terms_differ"
  | "no_such_game"
  | "no_such_tournament"
  | "no_such_class"
  | "no_such_player"
  | "full_name_needed"
  | "not_a_member"
  | "nothing_offered"
  | "no_rematch"
  | "too_many_watches"
  | "too_many_rooms"
  | "too_many_games"
  | "too_many_tournaments"
  | "too_many_entrants"
  | "too_many_classes"
  | "class_full"
  | "too_many_members"
  | "disk_full"
  | "damaged"
  | "too_long"
  | "too_many_requests"
  | "too_many_guesses"
  | "hello_timeout"
  | "tls_required"
  | "replaced"
  | "signed_out"
  | "server_full"
  | "address_full"
  | "other";

export type ErrorCode =
  | "bad_json"
  | "unknown_type"
  | "bad_request"
  | "hello_first"
  | "bad_protocol"
  | "bad_name"
  | "name_taken"
  | "bad_password"
  | "forbidden"
  | "not_playing"
  | "stale"
  | "not_your_turn"
  | "out_of_range"
  | "occupied"
  | "busy"
  | "room_full"
  | "terms_differ"
  | "not_found"
  | "over_limit"
  | "too_long"
  | "rate_limited"
  | "replaced"
  | "server_full"
  | "hello_timeout"
  | "tls_required"
  | "damaged"
  | "bad_code"
  | "signed_out"
  | "other";

export type Format =
  | "round_robin"
  | "swiss"
  | "knockout"
  | "arena";

export interface GamesMessage {
  type: "games";
  games: Summary[];
  next: number | null;
}

export interface HelloRequest {
  type: "hello";
  name?: string;
  token?: string;
  password?: string;
  admin_key?: string;
  protocol?: number;
  guest?: boolean;
  code?: string;
  as_bot?: boolean;
}

export interface HintMessage {
  type: "hint";
  game: number;
  ply: number;
  cell: Cell;
}

export interface HintRequest {
  type: "hint";
  game?: number;
}

export interface JoinRequest {
  type: "join";
  player: string;
  rows?: number;
  cols?: number;
  k?: number;
  exact?: boolean;
  clock?: ClockFields;
  games?: number;
  openings?: number;
}

export interface LadderKind {
  rows: number;
  cols: number;
  k: number;
  exact: boolean;
  bots: boolean;
}

export interface LadderLine {
  rank: number;
  name: string;
  listed_name?: string;
  rating: number;
  deviation: number;
  games: number;
}

export interface LadderMessage {
  type: "ladder";
  class: string;
  rows: number;
  cols: number;
  k: number;
  exact: boolean;
  bots: boolean;
  ladder: LadderLine[];
  ladders: LadderKind[];
}

export interface LadderRequest {
  type: "ladder";
  class: string;
  rows?: number;
  cols?: number;
  k?: number;
  exact?: boolean;
  bots?: boolean;
}

export type Lapse =
  | "left"
  | "busy"
  | "unanswered"
  | "other";

export interface LeaveRequest {
  type: "leave";
  game?: number;
  room?: string;
  tournament?: string;
}

export interface LeftMessage {
  type: "left";
}

export type Level =
  | "random"
  | "easy"
  | "medium"
  | "hard";

export interface ListRequest {
  type: "list";
  player?: string;
  room?: string;
  finished?: boolean;
  before?: number;
  limit?: number;
}

export interface LobbyMessage {
  type: "lobby";
  people: Present[];
  waiting: Waiter[];
}

export interface LobbyRequest {
  type: "lobby";
  room?: string;
}

export type Mark = "O" | "X";

export interface Member {
  name: string;
  listed_name?: string;
  code: string;
  online: boolean;
  bot_online: boolean;
}

export type Message =
  | StateMessage
  | WelcomeMessage
  | RecordMessage
  | GamesMessage
  | PresenceMessage
  | RefusedMessage
  | WaitingMessage
  | LeftMessage
  | PongMessage
  | RematchOfferedMessage
  | OpponentLeftMessage
  | StandingsMessage
  | TournamentsMessage
  | EnteredMessage
  | PlacingMessage
  | TournamentOverMessage
  | ResultsMessage
  | PeopleMessage
  | DoneMessage
  | AnalysisMessage
  | RenamedMessage
  | ClassMessage
  | ClassesMessage
  | ClassTournamentsMessage
  | LadderMessage
  | RatingsMessage
  | ClassReportMessage
  | LobbyMessage
  | ChallengedMessage
  | ChallengeWithdrawnMessage
  | DeclinedMessage
  | OfferedMessage
  | HintMessage
  | ScoreMessage
  | ClocksMessage
  | NewMembersMessage
  | UnknownMessage;

export interface Mistake {
  ply: number;
  better: Cell;
  missed_win: boolean;
  proven: boolean;
  lost_from?: boolean;
}

export interface MoveMemberRequest {
  type: "move_member";
  class: string;
  player: string;
  to: string;
}

export interface MoveRequest {
  type: "move";
  game?: number;
  row: number;
  col: number;
  ply?: number;
}

export interface NewCodeRequest {
  type: "new_code";
  class: string;
  player: string;
}

export interface NewMembersMessage {
  type: "new_members";
  new: number[];
}

export interface NewMembersRequest {
  type: "new_members";
  class: string;
  names: string[];
}

export type Next =
  | "start"
  | "game"
  | "round"
  | "bye"
  | "opponent"
  | "resume"
  | "out"
  | "end"
  | "other";

export interface OfferRequest {
  type: "offer";
  what: Offering;
  game?: number;
  ply?: number;
}

export interface OfferedMessage {
  type: "offered";
  what: Offering;
  game: number;
  mark: Mark;
  makes_unrated?: boolean;
}

export type Offering =
  | "draw"
  | "takeback";

export interface OpponentLeftMessage {
  type: "opponent_left";
}

export interface OwnRating {
  rows: number;
  cols: number;
  k: number;
  exact: boolean;
  bots: boolean;
  rank: number;
  name: string;
  listed_name?: string;
  rating: number;
  deviation: number;
  games: number;
  of: number;
  history: RatingStep[];
}

export interface PairingLine {
  pairing: number;
  round: number;
  players: string[];
  score: number[];
  finished: boolean;
  game?: number;
  waiting_for?: string;
  winner?: string;
  decided_by?: Decider;
}

export interface PauseTournamentRequest {
  type: "pause_tournament";
  tournament: string;
}

export interface PeopleMessage {
  type: "people";
  connected: number;
  people: Person[];
}

export interface Person {
  name: string;
  game: number | null;
  tournament: string | null;
}

export interface PingRequest {
  type: "ping";
}

export interface PlacingMessage {
  type: "placing";
  tournament: string;
  format: Format;
  status: Status;
  round: number;
  rounds?: number;
  class?: string;
  rank: number;
  of: number;
  points: number;
  next: Next;
}

export interface PlayAgainRequest {
  type: "play_again";
  tournament: string;
  game?: number;
  pairing?: number;
  number?: number;
}

export interface PlayRequest {
  type: "play";
  rows?: number;
  cols?: number;
  k?: number;
  exact?: boolean;
  clock?: ClockFields;
  games?: number;
  openings?: number;
  room?: string;
  private?: boolean;
  bot?: Level;
}

export interface PongMessage {
  type: "pong";
}

export interface PresenceMessage {
  type: "presence";
  game: number;
  mark: Mark;
  online: boolean;
  grace_ms?: number;
  clock_stopped?: boolean;
}

export interface Present {
  name: string;
  playing: boolean;
}

export interface RatingStep {
  game: number;
  ended_at: number;
  opponent: string;
  score: number;
  rating: number;
}

export interface RatingsMessage {
  type: "ratings";
  class: string;
  player: string;
  ratings: OwnRating[];
}

export interface RatingsRequest {
  type: "ratings";
  player?: string;
}

export interface ReadmitPlayerRequest {
  type: "readmit_player";
  tournament: string;
  player: string;
}

export type Reason =
  | "line"
  | "full"
  | "resign"
  | "time"
  | "abandoned"
  | "cancelled"
  | "crash"
  | "flood"
  | "illegal"
  | "agreed"
  | "other";

export interface RecordMessage {
  type: "record";
  game: number;
  rows: number;
  cols: number;
  k: number;
  exact: boolean;
  players: { O: string; X: string; };
  built_in?: { O?: Level; X?: Level; };
  clock?: ClockFields;
  openings?: number;
  series?: Series;
  room?: string;
  private?: boolean;
  tournament?: string;
  ply: number;
  result: Result | null;
  reason?: Reason;
  started_at: number;
  moves: Cell[];
  move_times_ms: number[];
}

export interface RefusedMessage {
  type: "error";
  code: ErrorCode;
  cause: ErrorCause;
  message: string;
  field?: string;
  least?: number;
  most?: number;
  limit?: number;
  name?: string;
  player?: string;
  class?: string;
  tournament?: string;
  status?: Status;
  room?: string;
  terms?: TermsFields;
  not_joined?: string[];
  your_turn?: boolean;
  game?: number;
  ply?: number;
  you?: Mark;
  board?: string[];
}

export interface RematchOfferedMessage {
  type: "rematch_offered";
}

export interface RematchRequest {
  type: "rematch";
  game?: number;
}

export interface RemoveMemberRequest {
  type: "remove_member";
  class: string;
  player: string;
}

export interface RemovePlayerRequest {
  type: "remove_player";
  tournament: string;
  player: string;
}

export interface RenamePlayerRequest {
  type: "rename_player";
  player: string;
  name: string;
  tournament?: string;
}

export interface RenamedMessage {
  type: "renamed";
  name: string;
}

export interface ReplayRequest {
  type: "replay";
  game?: number;
  room?: string;
  tournament?: string;
}

export interface ReportedPupil {
  name: string;
  listed_name?: string;
  ratings: (LadderLine | null)[];
  places: (number | null)[];
  other_games?: number;
}

export interface ReportedTournament {
  tournament: string;
  bots: boolean;
}

export type Request =
  | MoveRequest
  | HelloRequest
  | PlayRequest
  | ResignRequest
  | RematchRequest
  | LeaveRequest
  | WatchRequest
  | ReplayRequest
  | AnalyseRequest
  | ListRequest
  | PingRequest
  | EnterRequest
  | StandingsRequest
  | TournamentsRequest
  | ResultsRequest
  | CreateTournamentRequest
  | StartTournamentRequest
  | PauseTournamentRequest
  | ResumeTournamentRequest
  | EndTournamentRequest
  | AddBotRequest
  | RemovePlayerRequest
  | CorrectResultRequest
  | PlayAgainRequest
  | WhoRequest
  | RenamePlayerRequest
  | ReseatRequest
  | AddToRosterRequest
  | CreateClassRequest
  | ClassRequest
  | ClassesRequest
  | DeleteClassRequest
  | AddMembersRequest
  | RemoveMemberRequest
  | NewCodeRequest
  | MoveMemberRequest
  | LadderRequest
  | RatingsRequest
  | ClassReportRequest
  | LobbyRequest
  | ChallengeRequest
  | AcceptRequest
  | JoinRequest
  | DeclineRequest
  | OfferRequest
  | HintRequest
  | ScoreRequest
  | DeleteTournamentRequest
  | ReadmitPlayerRequest
  | NewMembersRequest;

export interface ReseatRequest {
  type: "reseat";
  player: string;
}

export interface ResignRequest {
  type: "resign";
  game?: number;
  reason?: Reason;
}

export type Result =
  | "O"
  | "X"
  | "tie"
  | "aborted";

export interface ResultLine {
  round: number;
  pairing: number;
  number: number;
  game: number | null;
  players: { O: string; X: string; };
  result: Result | null;
  forfeit: boolean;
  corrected: boolean;
  fault?: Reason;
}

export interface ResultsMessage {
  type: "results";
  tournament: string;
  games: ResultLine[];
  next: number | null;
}

export interface ResultsRequest {
  type: "results";
  tournament: string;
  from?: number;
}

export interface ResumeTournamentRequest {
  type: "resume_tournament";
  tournament: string;
}

export interface ScoreMessage {
  type: "score";
  player: string;
  opponent?: string;
  wins: number;
  ties: number;
  losses: number;
}

export interface ScoreRequest {
  type: "score";
  player: string;
  opponent?: string;
}

export interface Series {
  number: number;
  of: number;
  score: { O: number; X: number; };
}

export interface Standing {
  rank: number;
  name: string;
  points: number;
  wins: number;
  ties: number;
  losses: number;
  byes: number;
  buchholz: number;
  sonneborn_berger: number;
  online: boolean;
  withdrawn: boolean;
  tiebreak?: string;
  cross?: (number | null)[];
  built_in?: Level;
  unplaced?: boolean;
}

export interface StandingsMessage {
  type: "standings";
  tournament: string;
  format: Format;
  status: Status;
  round: number;
  rounds?: number;
  class?: string;
  terms: TermsFields;
  pace_ms?: number;
  ends_in_ms?: number;
  standings: Standing[];
  pairings: PairingLine[];
  not_joined: string[];
  attempts?: Attempt[];
  removed?: string[];
}

export interface StandingsRequest {
  type: "standings";
  tournament: string;
}

export interface StartTournamentRequest {
  type: "start_tournament";
  tournament: string;
}

export interface StateMessage {
  type: "state";
  game: number;
  rows: number;
  cols: number;
  k: number;
  exact: boolean;
  players: { O: string; X: string; };
  built_in?: { O?: Level; X?: Level; };
  clock?: ClockFields;
  openings?: number;
  series?: Series;
  room?: string;
  private?: boolean;
  tournament?: string;
  ply: number;
  result: Result | null;
  reason?: Reason;
  board: string[];
  last: Cell | null;
  time_ms?: { O: number; X: number; };
  paused?: boolean;
  pace_ms?: number;
  line?: Cell[];
  more?: boolean;
  turn: Mark | null;
  you: Mark | null;
  your_turn: boolean;
}

export type Status =
  | "open"
  | "running"
  | "paused"
  | "finished";

export interface Summary {
  game: number;
  rows: number;
  cols: number;
  k: number;
  exact: boolean;
  players: { O: string; X: string; };
  built_in?: { O?: Level; X?: Level; };
  clock?: ClockFields;
  openings?: number;
  series?: Series;
  room?: string;
  private?: boolean;
  tournament?: string;
  ply: number;
  result: Result | null;
  reason?: Reason;
  started_at: number;
}

export interface TermsFields {
  rows?: number;
  cols?: number;
  k?: number;
  exact?: boolean;
  clock?: ClockFields;
  games?: number;
  openings?: number;
}

export interface TournamentHeading {
  tournament: string;
  format: Format;
  status: Status;
  round: number;
  rounds?: number;
  class?: string;
}

export interface TournamentOverMessage {
  type: "tournament_over";
  tournament: string;
  standings: Standing[];
  rank: number | null;
  unplaced?: boolean;
}

export interface TournamentsMessage {
  type: "tournaments";
  tournaments: TournamentHeading[];
  others_need_a_code?: boolean;
}

export interface TournamentsRequest {
  type: "tournaments";
}

export interface UnknownMessage {
  type: "unknown";
}

export interface Waiter {
  name: string;
  terms: TermsFields;
  private?: boolean;
  in_a_room?: boolean;
}

export interface WaitingMessage {
  type: "waiting";
}

export interface WatchRequest {
  type: "watch";
  game?: number;
  room?: string;
  tournament?: string;
}

export interface WelcomeMessage {
  type: "welcome";
  protocol: number;
  name: string;
  token?: string;
  game: number | null;
  tournament?: string;
  tournament_status?: Status;
  new_player?: boolean;
  class?: string;
  class_tournaments?: TournamentHeading[];
}

export interface WhoRequest {
  type: "who";
}
