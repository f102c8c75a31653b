title: 200 turns of everyday chat
about: The buffer's prompt grows for 200 turns, while smaller memories have to choose what to keep. These turns carry no times, so the cache never expires, and the buffer's bill stays below the summary's.
turns:
  - user: Morning! I've just moved across town and I'm living out of boxes.
    assistant: Congratulations on the move! Which box are you missing most?
  - user: The one with the kettle. I boiled water in a frying pan today.
    assistant: Resourceful. Try whichever box you packed last.
  - user: My cat is called Pickwick, and he has been under the bed since yesterday.
    assistant: That's normal after a move. Leave food and water nearby.
  - user: Should I try to coax him out or leave him alone?
    assistant: Let him choose. Sitting quietly on the floor can help.
  - user: Found the kettle! It was in with the winter boots, obviously.
    assistant: Packing logic rarely survives the final hour.
  - user: Which room would you unpack first if you were me?
    assistant: The bedroom, so you have somewhere calm to collapse.
  - user: The last tenant left a whole drawer of keys that fit nothing.
    assistant: Bag them for the landlord, just in case.
  - user: I'm too tired to cook. Is cereal an acceptable dinner?
    assistant: During moving week it counts as fine dining.
  - user: Slept badly. The pipes here knock like someone wants to come in.
    assistant: That could be loose pipework or air in the heating.
  - user: The top of the radiator is cold, now that you mention it.
    assistant: It probably needs bleeding. Turn the heating off and let it cool first.
  - user: One of those mystery keys was a radiator key! It hissed and everything.
    assistant: So the drawer was useful after all. Check the boiler pressure too.
  - user: I finally got into the basement. My storage locker is number 417, right at the back.
    assistant: Handy. Keep anything made of paper off the floor down there.
  - user: What do people do with thirty empty cardboard boxes?
    assistant: Offer them online. Someone nearby is always about to move.
  - user: A student took the whole lot away on a skateboard.
    assistant: I hope the route home was flat.
  - user: First commute from the new place today, and I took the wrong bus.
    assistant: A free tour of the neighborhood. Were you very late?
  - user: Only ten minutes. The library doesn't exactly collapse without me.
    assistant: Still, a stressful start. What do you do there?
  - user: I run the children's section, so mostly I find lost mittens and recommend dragons.
    assistant: Both sound like essential public services.
  - user: A boy asked today whether we had any books written by dogs.
    assistant: A real gap in publishing. What did you tell him?
  - user: I said they were all checked out. He nodded very seriously.
    assistant: He may be back to place a hold.
  - user: Guess who came out from under the bed and ate breakfast?
    assistant: Wonderful! The inspection of the premises can begin.
  - user: It's raining sideways and my umbrella has given up on life.
    assistant: A hooded coat copes better with that kind of wind.
  - user: Give me a dinner idea involving eggs, rice and not much effort.
    assistant: Fried rice, with soy sauce and any frozen vegetables.
  - user: That was good, although I set off the smoke alarm.
    assistant: At least now you know it works.
  - user: How do I get sticker glue off a new saucepan?
    assistant: Rub it with cooking oil, then wash with soapy water.
  - user: Friday at last. I plan to do absolutely nothing tonight.
    assistant: An excellent plan, and easy to stick to.
  - user: I walked to the Saturday market and bought far too many plums.
    assistant: Roast some with honey. They're lovely on yogurt.
  - user: There was a man playing the accordion with a parrot on his hat.
    assistant: Your new neighborhood is making a strong first impression.
  - user: I'd like to paint the living room. It's currently the color of porridge.
    assistant: Check your lease first. How much light does it get?
  - user: Painting is allowed. The window faces north, so it's a bit gloomy.
    assistant: Warm shades help there. Try a few sample patches.
  - user: Why are paint names so ridiculous? One is called Whispering Biscuit.
    assistant: Someone had to name two hundred kinds of beige.
  - user: I booked my dentist appointment for November 12, after putting it off for two years.
    assistant: Well done. Making the call is often the hardest part.
  - user: Do you think they can tell when you only start flossing the week before?
    assistant: Usually, yes, but starting now still helps your gums.
  - user: The wall has four green squares on it and I like none of them.
    assistant: Look again in the evening. Lamplight changes everything.
  - user: You were right, the second one looks lovely after dark.
    assistant: Then you may have a winner.
  - user: Monday again. The returns slot had a sandwich in it.
    assistant: Was it at least returned on time?
  - user: I need a theme for story hour, for children around five.
    assistant: Try hibernation. It ends with everyone lying down quietly.
  - user: That's genius. Is there a craft to go with it?
    assistant: Paper bowl caves, each with a small cardboard bear.
  - user: My feet ache from standing all day on that hard floor.
    assistant: Cushioned insoles can make a surprising difference.
  - user: Can you suggest something gentle to watch before bed?
    assistant: A pottery or gardening show, where very little goes wrong.
  - user: I cried at a man's teapot last night, so thanks for that.
    assistant: It must have been a very good teapot.
  - user: Story hour went well. One child really did fall asleep.
    assistant: That's the best review a hibernation session could get.
  - user: There's glitter in my hair and we didn't even use glitter.
    assistant: Children's libraries seem to produce their own.
  - user: The internet is finally connected, after two weeks of squinting at my phone.
    assistant: Welcome back. Put the router somewhere high and open.
  - user: I celebrated by watching otter videos for an hour and a half.
    assistant: Exactly what the engineers had in mind.
  - user: I've been thinking I should get some exercise that isn't carrying books.
    assistant: What did you enjoy when you were younger?
  - user: Swimming, mostly. I haven't been in a pool for about ten years.
    assistant: It comes back quickly. Is there one near you?
  - user: There's one by the station, with an early session for slow people.
    assistant: Sounds ideal. Start with a few easy lengths.
  - user: Went this morning and got overtaken by a woman in her eighties.
    assistant: She has probably been training for decades.
  - user: My arms feel like wet noodles. Is that to be expected?
    assistant: Completely. Give them a day or two of rest.
  - user: I've bought the paint, a roller and an alarming amount of tape.
    assistant: Good. Wash the walls and let them dry first.
  - user: Do I do the edges first or the big middle part?
    assistant: Edges first, then roll while they're still wet.
  - user: I met the woman across the hall, Mrs. Okonkwo, and she's keeping my spare key.
    assistant: A friendly neighbor makes a new place feel much safer.
  - user: First coat is on and it looks horribly patchy.
    assistant: First coats always do. Judge it after the second.
  - user: The cat now has one green whisker and no regrets.
    assistant: Wipe it with a damp cloth before he licks it.
  - user: Second coat done. It looks like a room where an adult lives.
    assistant: That's a satisfying weekend's work.
  - user: How high am I supposed to hang a picture?
    assistant: Put its center at about eye level.
  - user: I made three holes for one nail, but the frame hides them.
    assistant: Then officially there is only one hole.
  - user: Woke up to fog so thick I couldn't see the bakery opposite.
    assistant: You'll have to find it by smell.
  - user: Their cinnamon buns are going to be a financial problem.
    assistant: Perhaps make them a reward for swimming days.
  - user: We have a staff meeting this afternoon about the new printer.
    assistant: May it be brief and free of paper jams.
  - user: It lasted ninety minutes and we decided to have another meeting.
    assistant: The printer wins the first round.
  - user: Help me politely tell a colleague to stop borrowing my scissors.
    assistant: Try asking them to drop the scissors back when they're done.
  - user: I took the coward's way out and tied them to the desk.
    assistant: Banks have done the same with pens for years.
  - user: What's the difference between a swede and a turnip, anyway?
    assistant: Swedes are bigger and sweeter, with yellow flesh.
  - user: I made soup and somehow ended up with enough for twelve.
    assistant: Freeze it in single portions for lazy evenings.
  - user: My brother rang for a chat, which usually means he wants something.
    assistant: And did he, this time?
  - user: He wants me to help plan our mother's seventieth birthday.
    assistant: That's a nice job. Does she like a fuss?
  - user: She claims to hate fuss and then counts the cards.
    assistant: A small lunch with plenty of cards, then.
  - user: Would a photo album be too sentimental as a present?
    assistant: Not at all. Add captions in your own handwriting.
  - user: I've been going through old pictures and my childhood haircuts were criminal.
    assistant: Those are the ones that must go in.
  - user: There's one of Dad asleep in a canoe, drifting away from the picnic.
    assistant: That deserves a page to itself.
  - user: Managed twelve lengths today without stopping to cling to the side.
    assistant: That's real progress in a short time.
  - user: We've booked Mum's birthday lunch at the Copper Heron, the place down by the river.
    assistant: Lovely. Ask for a window table if they have one.
  - user: My brother's contribution so far has been a thumbs-up emoji.
    assistant: Give him one specific job, with a deadline.
  - user: He's now in charge of balloons. I feel oddly nervous.
    assistant: It's a role with limited room for disaster.
  - user: Why does my bread always come out like a doorstop?
    assistant: Often it needs longer to rise, especially in a cool kitchen.
  - user: The yeast expired three years ago, so that may be a clue.
    assistant: I think we have our culprit.
  - user: "Lazy Sunday here. I'm stuck on a crossword clue: river mammal, five letters."
    assistant: Otter, which you've researched quite thoroughly.
  - user: How embarrassing. I'm blaming the lack of breakfast for that one.
    assistant: Go and eat, and the rest will fall into place.
  - user: The leaves in the park have all turned at once.
    assistant: A good excuse to take the long way home.
  - user: I came back with a pocket full of conkers, aged thirty-eight.
    assistant: There's no upper age limit on conkers.
  - user: My throat feels scratchy. Half the toddlers were coughing this week.
    assistant: An occupational hazard. Have a warm drink and an early night.
  - user: Yes, it's a proper cold. I sound like a foghorn.
    assistant: Sorry to hear it. Can you stay home today?
  - user: I called in sick and now I feel guilty about it.
    assistant: Your colleagues will be glad you kept it to yourself.
  - user: Does honey and lemon really do anything, or is it just nice?
    assistant: Honey can ease a cough, and nice counts too.
  - user: I've slept for most of the day with a cat on my shins.
    assistant: Sounds like attentive nursing care.
  - user: Daytime television is just people looking at houses and saying hmm.
    assistant: It's well suited to drifting in and out of sleep.
  - user: Much better this morning. I could actually taste my toast.
    assistant: A good sign. Take it gently for another day.
  - user: Back at work, and the children made me a card with a worm on it.
    assistant: That's touching. Was the worm explained?
  - user: Apparently the worm is me, because I like books.
    assistant: Their reasoning is hard to fault.
  - user: I'm thinking of cycling to work instead of waiting for that bus.
    assistant: How far is it, and are there quiet roads?
  - user: About three miles, and most of it is along the canal.
    assistant: That sounds like a very pleasant commute.
  - user: What should I check when I look at a secondhand bike?
    assistant: Brakes, gears, wheel wobble and any cracks in the frame.
  - user: I bought the bike for 135 pounds, and the seller threw in a basket.
    assistant: Nice find. Get a solid lock and some lights next.
  - user: First ride done. A goose refused to let me pass.
    assistant: On a towpath, geese consider themselves the authorities.
  - user: Does the saddle ever stop feeling like a punishment?
    assistant: Usually within a couple of weeks. Check its height, too.
  - user: I got to work early for once and didn't know what to do.
    assistant: Enjoy the building while it's still quiet.
  - user: Our book club picked an eight-hundred-page novel about whaling.
    assistant: Ambitious. How long have you got to read it?
  - user: Three weeks, and I'm on page nine. There's been no whale.
    assistant: Aim for forty pages a day and stay hopeful.
  - user: Is listening to the audiobook cheating, in your honest opinion?
    assistant: Not at all. It's the same story either way.
  - user: The narrator's voice is so soothing that I missed four chapters.
    assistant: Try listening while you do the dishes instead.
  - user: My kitchen tap has started dripping in a very smug rhythm.
    assistant: Probably a worn washer. Your landlord should fix that.
  - user: Write me one friendly sentence to send him about it.
    assistant: Hello, the kitchen tap is dripping; could someone look this week?
  - user: He answered within five minutes. I'm not used to this.
    assistant: A responsive landlord is worth holding on to.
  - user: The plumber came, fixed it, and told me all about his divorce.
    assistant: A full service visit, by the sound of it.
  - user: I'd love a few days away once things calm down.
    assistant: Are you picturing a city, hills or the sea?
  - user: The sea, definitely. Somewhere cold and windy with good chips.
    assistant: Off-season coastal towns are cheap and wonderfully empty.
  - user: Is it strange to go on holiday all by yourself?
    assistant: Not remotely. You get to pick every meal.
  - user: My friend Dana says she'll come if there's no hiking involved.
    assistant: You could describe it as walking to lunch.
  - user: She has seen through that trick before, sadly.
    assistant: Then bring a book for her and boots for you.
  - user: We've picked Tynemouth for our seaside weekend, mainly because the train is easy.
    assistant: Good reason. Book early for the cheaper fares.
  - user: What should I pack for a beach in early December?
    assistant: Layers, a windproof coat, gloves and a flask.
  - user: Twenty lengths this morning! The eighty-year-old gave me a nod.
    assistant: That's practically a medal from her.
  - user: My goggles keep fogging up halfway through, though.
    assistant: Avoid rubbing the inside, and try an anti-fog spray.
  - user: It's dark by five now and I want to eat only potatoes.
    assistant: Very seasonal. A lunchtime walk might lift your energy.
  - user: Tell me something cheerful, it's been a long day.
    assistant: Sea otters sometimes wrap themselves in kelp so they don't drift off.
  - user: I could do with some kelp myself. Good night.
    assistant: Good night, and sleep well.
  - user: The fern I bought last week is already going crispy.
    assistant: Is it sitting anywhere near a radiator?
  - user: Directly on top of one. I thought it would like being cozy.
    assistant: It would much prefer your steamy bathroom.
  - user: Showering next to a fern makes me feel like an explorer.
    assistant: And the fern gets its rainforest back.
  - user: I burned my tongue on a baked potato and learned nothing.
    assistant: They hold heat far longer than seems fair.
  - user: My manager asked if I'd like to run a winter reading challenge.
    assistant: That's a vote of confidence. Do you want to?
  - user: I do, but it means presenting the idea to the trustees.
    assistant: We can keep it short and practice beforehand.
  - user: Public speaking is fine when the audience is under four feet tall.
    assistant: Trustees like a good story too. Open with one.
  - user: I could tell them about the girl who read to her snail.
    assistant: Perfect. Follow it with what you need and why.
  - user: How many slides is reasonable for a ten-minute talk?
    assistant: Five or six, with very few words on each.
  - user: I rehearsed in front of the cat and he left halfway through.
    assistant: A tough room. How was your timing?
  - user: Fourteen minutes, because I keep apologizing for things.
    assistant: Cut the apologies and you're nearly there.
  - user: The dentist had to reschedule, so my appointment is now on November 26.
    assistant: Annoying, but change your calendar while it's fresh.
  - user: Presentation is in an hour and my hands are freezing.
    assistant: Breathe out slowly, and remember you know this subject best.
  - user: They said yes! One of them even asked after the snail.
    assistant: Congratulations! You earned that with all the rehearsing.
  - user: I'm celebrating with a takeaway and my oldest pajamas.
    assistant: A fitting end to a big day.
  - user: Now I actually have to organize the thing, don't I?
    assistant: Afraid so. Start with the dates and the prizes.
  - user: Would children rather have stickers or badges for finishing?
    assistant: Stickers along the way, and a badge at the end.
  - user: I drew a penguin for the poster and it looks like an aubergine.
    assistant: Orange feet and a scarf should settle the matter.
  - user: Got my first puncture today, naturally in the rain.
    assistant: Bad luck. Have you ever changed an inner tube?
  - user: Never, but I've watched a video and feel dangerously confident.
    assistant: Check the tire for thorns before fitting the new one.
  - user: It took an hour and some language, but the wheel goes round.
    assistant: Next time will take half as long.
  - user: How do I get chain oil out of a yellow cardigan?
    assistant: Work in dish soap, leave it a while, then wash.
  - user: Someone upstairs has taken up the trumpet, or possibly owns an elephant.
    assistant: Do they at least stop at a decent hour?
  - user: Always by eight. I'm starting to root for them, honestly.
    assistant: You'll get to hear every small victory.
  - user: The whale has finally appeared, with about thirty pages to go.
    assistant: He does know how to make an entrance.
  - user: Book club was tonight, and I was the only one who finished.
    assistant: Then you've earned the right to choose next.
  - user: I chose a very thin murder mystery and everyone cheered.
    assistant: Leadership is knowing what people need.
  - user: What can I do with three extremely brown bananas?
    assistant: Banana bread, or freeze them for smoothies.
  - user: I took the loaf to work and it vanished before ten.
    assistant: Expect to be handed more old bananas soon.
  - user: The photo album arrived from the printers and it's beautiful.
    assistant: How lovely. Now for the captions.
  - user: Mum's birthday cake will be lemon and poppy seed, ordered from the bakery opposite.
    assistant: Good choice, and you won't have far to carry it.
  - user: Should I say a few words at the lunch, or is that too much?
    assistant: A short toast is plenty. One memory and a thank-you.
  - user: I can't decide between the blue dress and the comfortable trousers.
    assistant: For a long lunch, comfort usually wins.
  - user: Today's the day, and my brother has bought balloons that say seventeen.
    assistant: Your mother may be rather pleased with that.
  - user: She loved them. She cried at the canoe photo, then everybody did.
    assistant: It sounds as though you got it just right.
  - user: Home now, shoes off, too full to move.
    assistant: Stay put and enjoy having pulled it off.
  - user: I feel a bit flat today, now that it's all over.
    assistant: That's common after a big event. Keep today easy.
  - user: A walk helped. I saw a dog wearing a better coat than mine.
    assistant: Some dogs have excellent personal shoppers.
  - user: My first energy bill came and I had to sit down.
    assistant: Check whether it's based on an estimated reading.
  - user: It was estimated! The real number is a lot lower.
    assistant: Send them a photo of the meter for a correction.
  - user: Any cheap way to stop the draft under my front door?
    assistant: A rolled towel tonight, and a brush strip later.
  - user: I'm trying to make a budget, and it's mostly cinnamon buns.
    assistant: Give them their own line. Honest budgets last longer.
  - user: Turns out I've been paying for a meditation app since spring.
    assistant: Cancelling it may bring you some inner peace.
  - user: There was frost on the towpath, so I took the bus.
    assistant: Sensible. Ice and canals are a poor combination.
  - user: The driver waited when he saw me running. People are all right.
    assistant: A small thing like that can carry a whole morning.
  - user: I'd like a hobby for dark evenings that doesn't involve a screen.
    assistant: Knitting, jigsaws or sketching would all suit a sofa.
  - user: My grandmother taught me to knit once. Is a scarf too ambitious?
    assistant: It's the classic start. Choose thick, pale wool.
  - user: I started with twenty stitches and now I have twenty-seven.
    assistant: You're probably wrapping extra loops at the edges.
  - user: The cat has claimed the wool and I'm negotiating for its return.
    assistant: Store it shut away, since swallowed yarn can hurt him.
  - user: Forty children signed up for the reading challenge on day one.
    assistant: What a start! Do you have enough badges?
  - user: Not nearly. I've ordered more and hidden the evidence from accounts.
    assistant: Tell them the sign-up figures. Success is easy to defend.
  - user: One girl asked if reading the cereal box counts.
    assistant: She has a future in law.
  - user: I drew Fenella in the staff Secret Santa, and I hardly know her.
    assistant: See what's on her desk for a few clues.
  - user: Her desk has one cactus and a stapler. She's a closed book.
    assistant: A handsome pot for the cactus, perhaps?
  - user: Good idea. The shops are already playing carols and I'm not ready.
    assistant: Headphones and a short list will get you through.
  - user: Why do I always wake up two minutes before the alarm?
    assistant: Your body clock learns regular routines remarkably well.
  - user: I wish it would learn about weekends while it's at it.
    assistant: Unfortunately it doesn't keep a calendar.
  - user: The trumpet upstairs got through a whole tune tonight.
    assistant: A milestone! Could you tell what it was?
  - user: Either Silent Night or the theme from Rocky. Moving, regardless.
    assistant: Both are about getting through a long night.
  - user: I tried bread again with fresh yeast and it actually rose.
    assistant: Excellent. Let it cool before you cut it.
  - user: Too late, I've eaten a third of it standing up.
    assistant: That's the baker's traditional share.
  - user: My phone says its storage is full, and it's all cat pictures.
    assistant: Back them up, then delete the blurry ones.
  - user: I deleted six. It was the best I could do.
    assistant: Try clearing old downloads instead, and spare yourself.
  - user: The fern has a new frond, all curled up like a seahorse.
    assistant: It has forgiven you for the radiator.
  - user: I'm thinking of having a few people round, now the boxes are gone.
    assistant: A late housewarming sounds fun. How many guests?
  - user: Eight, if two of them don't mind sitting on the floor.
    assistant: Serve something that only needs a bowl and a spoon.
  - user: Would a big pot of bean chili be too boring?
    assistant: Not with plenty of toppings and your own bread.
  - user: Should I invite the trumpeter? We've never actually met.
    assistant: Yes, slip a note under the door.
  - user: He's a retired postman, he's delighted, and he's offered to play.
    assistant: Your party now has live music, ready or not.
  - user: Everyone came, the chili went, and nobody left until midnight.
    assistant: That's the mark of a good host.
  - user: There are so many dishes that I'm considering moving again.
    assistant: Soak the pot, start with the glasses, play something loud.
  - user: This morning I called this place home without thinking about it.
    assistant: That's a lovely moment to notice.
  - user: I've signed up for a charity swim in spring, and my goal is 64 lengths.
    assistant: A fine target. Build up a little each week.
  - user: The fast old lady has offered to coach me. I'm terrified.
    assistant: You couldn't ask for better credentials.
  - user: She says I breathe like someone escaping a shipwreck.
    assistant: Try exhaling steadily while your face is underwater.
  - user: The scarf is finished. It's wider at one end, but it's warm.
    assistant: Tuck the wide end in and nobody will know.
  - user: They're forecasting snow for tomorrow, and the children are beside themselves.
    assistant: Expect a record number of lost mittens.
  - user: We got about nine flakes. Someone still tried to build a snowman.
    assistant: You have to admire the optimism.
  - user: Quiet evening here, just tea and the murder mystery.
    assistant: Do you have a suspect yet?
  - user: The vicar, because he's far too helpful about train times.
    assistant: Nobody innocent knows the timetable that well.
  - user: It was the niece. Anyway, I'd better tackle some paperwork before bed.
    assistant: Go on, then. Ask if you get stuck.
  - user: "Quick memory test while I fill in this vet form: what is my cat called?"
  - user: One more for the insurance form. What number is my storage locker?
facts:
  - question: What is my cat called?
    answer: Pickwick
    turn: 3
  - question: What number is my storage locker?
    answer: "417"
    turn: 12
  - question: Who is keeping my spare key?
    answer: Okonkwo
    turn: 52
  - question: Where did we book Mum's birthday lunch?
    answer: Copper Heron
    turn: 73
  - question: How much did I pay for my bike?
    answer: 135 pounds
    turn: 94
  - question: Where are we going for our seaside weekend?
    answer: Tynemouth
    turn: 111
  - question: When is my dentist appointment?
    answer: November 26
    turn: 129
    outdated: [November 12]
  - question: What kind of birthday cake did I order for Mum?
    answer: lemon and poppy seed
    turn: 148
  - question: Who did I draw in the staff Secret Santa?
    answer: Fenella
    turn: 170
  - question: What is my goal for the charity swim?
    answer: 64 lengths
    turn: 190
