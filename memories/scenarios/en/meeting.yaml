title: A long technical meeting
about: Watch the summary run out of room as names, numbers and decisions pile up.
turns:
  - user: I'm in the planning meeting for the orders database migration. I'll dictate as we go, can you take notes?
    assistant: Yes. Start whenever they do.
  - user: In the room are Ingrid from platform, Tomasz our DBA, Wen from payments, Rafael from support and Adaeze, who runs analytics. I'm covering the application side.
    assistant: Six people, counting you. What's first on the agenda?
  - user: Background first. We're moving from MySQL 5.7 to PostgreSQL 16 because the hosting contract ends in December. The orders database holds 3.8 terabytes across 212 tables.
    assistant: I have the reason for the move and the size of the job.
  - user: Ingrid wants the date settled before anything else. The cutover is on October 17, starting at 02:00 UTC. That keeps us well clear of the holiday sales.
    assistant: Date and start time are down as the first decision.
  - user: Tomasz is showing the traffic graphs. We peak at 9,400 writes a second on Monday evenings and drop to about 600 overnight. Reads run at roughly seven times that.
    assistant: Noted. Does the quiet period allow a full outage?
  - user: Only a short one. Wen says the merchant contracts cap our downtime at 25 minutes. After that we owe service credits to the 40 biggest accounts.
    assistant: I've marked that as a hard limit, with the penalty beside it.
  - user: So a plain dump and restore is out. Tomasz tried one in July and it ran for nineteen hours, six of them just building indexes.
    assistant: Dump and restore is rejected as too slow. What are the alternatives?
  - user: "Two were proposed: writing to both databases from the app, or streaming the binlog. Dual writes would touch 14 services, so we chose Debezium to stream the changes."
    assistant: Decision recorded, along with why dual writes lost.
  - user: Adaeze asks whether all the history has to move. Apparently order_events alone has 2.1 billion rows, and hardly anyone queries past the last two years.
    assistant: Is that a decision yet, or still a question?
  - user: It's a decision now. Events from before 2022 go to Parquet files in cold storage, which trims about 900 gigabytes. Adaeze will have the export done by September 11.
    assistant: Added as the first action item, with its deadline.
  - user: On to hardware. Ingrid has priced one primary and two replicas, each with 64 cores and 512 GB of memory. They'd sit in Frankfurt, in three separate zones.
    assistant: Three machines, one per zone. Did anyone mention cost?
  - user: Just now. Finance approved a migration budget of $46,500, which covers running both clusters side by side. Anything beyond that has to go back to Helen for a signature.
    assistant: I've written down the amount and who signs for overruns.
  - user: Tomasz has a list of schema problems. There are 37 stored procedures to rewrite, 11 tables with no primary key, and a lot of all-zero dates that Postgres will refuse.
    assistant: Three kinds of cleanup, then. Who is taking each?
  - user: He'll add the keys himself and turn the bad dates into nulls. I'm taking the procedures with Callum, our contractor, and we estimate three sprints.
    assistant: Both are on the action list, one under your name.
  - user: Wen raised a nasty one. Customer emails compare case-insensitively today, and they won't after the move. We agreed to use the citext type instead of patching every login query.
    assistant: Good thing that came up early. It's under schema decisions.
  - user: "Now they're arguing about who can call the whole thing off on the night. Okay, settled: the rollback decision belongs to Marguerite, the incident commander. She isn't here, so Ingrid will brief her."
    assistant: One named owner for that call, and a briefing to arrange.
  - user: Her triggers would be checkout errors above 2 percent for five minutes, or p99 latency over 800 milliseconds. Either one is enough by itself.
    assistant: Both thresholds are in. What happens to new orders if you go back?
  - user: Good question, I asked it out loud. Tomasz will run reverse replication for 72 hours, so the old cluster stays current and we wouldn't lose any.
    assistant: That goes in the fallback section with his name on it.
  - user: Short coffee break. Rafael is telling everyone about the 2019 outage, when somebody dropped the coupons table during a live demo. Leave that out of the minutes.
    assistant: It stays out. Tell me when they sit down again.
  - user: We're back, on connections. The app opens about 3,000 at peak, far too many for Postgres. We'll put PgBouncer in front, in transaction mode, with a pool of 180 connections.
    assistant: Pooler, mode and size are recorded. Any side effects?
  - user: One. The invoicing worker relies on session locks, so it has to connect directly. Wen's team will change its config in release 8.4.
    assistant: I've listed invoicing as the one exception.
  - user: Next is validation. Adaeze wants row counts on every table, checksums in batches of 50,000, and daily revenue matching to the cent for the past quarter.
    assistant: Three checks. Do they all have to pass before the switch?
  - user: All of them, on two nights running. There will also be a full rehearsal on the staging cluster called bluefinch, with Monday's traffic replayed at double speed.
    assistant: The pass rule and the rehearsal are both in the plan.
  - user: Security sent comments by email. They want TLS 1.3 on every link, passwords rotated each 30 days, and phone numbers masked in any test copy.
    assistant: I'll file those as requirements from outside the meeting.
  - user: Rafael's turn. Merchants get an email two weeks ahead and a dashboard banner for the final 48 hours. He's adding four agents to the night shift.
    assistant: Communications and staffing noted. Does engineering need to supply anything?
  - user: Just a paragraph for the status page, from me. Also, the change request is filed as ticket OPS-7316. The review board looks at it next Wednesday.
    assistant: I've put the reference at the top, where people will find it.
  - user: Adaeze warns that 58 dashboards still read from the old replica. She'll port the 20 that people actually open and retire the others unless someone objects.
    assistant: That's a second action item for her.
  - user: Ingrid is proposing a schema freeze for the ten days before cutover. Wen pushed back because of the refunds launch, and they compromised on a week.
    assistant: One week it is. I've noted the objection too.
  - user: Last item is cleanup. The old servers get switched off on November 30, and their final backup is kept for seven years for the auditors.
    assistant: Shutdown and retention recorded. Is anything still open?
  - user: Only whether search gets its own replica, which Tomasz will benchmark. We meet again on Thursday at ten in the Harbour room. That's it, everyone's leaving.
    assistant: The notes end with one open question and the next meeting.
  - user: Before I write to the team, what date did we set for the cutover?
  - user: And what is our migration budget?
facts:
  - question: What date did we set for the cutover?
    answer: October 17
    turn: 4
  - question: How much downtime do our merchant contracts allow?
    answer: 25 minutes
    turn: 6
  - question: Which tool did we choose to stream the changes?
    answer: Debezium
    turn: 8
  - question: What is our migration budget?
    answer: $46,500
    turn: 12
  - question: Who makes the rollback decision for us?
    answer: Marguerite
    turn: 16
  - question: How big will our connection pool be?
    answer: 180 connections
    turn: 20
  - question: Which staging cluster are we using for the rehearsal?
    answer: bluefinch
    turn: 23
  - question: What is the ticket for our change request?
    answer: OPS-7316
    turn: 26
