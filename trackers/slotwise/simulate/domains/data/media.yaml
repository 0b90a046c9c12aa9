movies/films/streaming:
  about: Find something to watch
  intents: {find movie/recommend: Find a movie, play movie/watch: Play a movie}
  slots:
    genre: {about: Genre of the film, multi: true, values: [comedy/funny, drama, horror/scary, action, thriller, romance/romantic, documentary, animation/cartoon, science fiction/sci-fi, western, musical]}
    decade/era: {about: When it was made, multi: true, values: [sixties/60s, seventies/70s, eighties/80s, nineties/90s, recent]}
    actor/star: {about: Actor in the film, multi: true, values: [tom hanks, meryl streep, denzel washington, cate blanchett, jackie chan, viola davis, keanu reeves, michelle yeoh]}
    film/title: {about: Title of the film, entity: true, values: [casablanca, inception, the matrix, parasite, amelie, alien, titanic, spirited away, the godfather, up]}
    director: {type: text, about: Name of the director}
    release year/year: {type: integer, range: true, about: Year of release}
    subtitles: {type: boolean, about: Whether to show subtitles}
  shared: [language, rating]
  requestable: [running time, plot, cast, age rating]
cinema/movie tickets:
  about: Buy cinema tickets
  intents: {find showtimes/showtimes: Find show times, buy tickets/book: Buy tickets}
  slots:
    screen/screening: {about: Type of screening, values: [standard/2d, 3d, imax, subtitled]}
    seats/seat area: {about: Where to sit, values: [front, middle, back/rear, balcony]}
    snacks: {about: Snacks to add, multi: true, values: [popcorn, nachos, cola/soda, ice cream, sweets/candy]}
    movie/film title: {type: text, about: Title of the movie}
    tickets: {type: integer, unit: tickets, about: Number of tickets}
  shared: [area, date, evening time, city]
  requestable: [ticket price, running time, address]
music/music player:
  about: Play music
  intents: {play music/play: Play a song, find music/discover: Find new music}
  slots:
    genre: {about: Genre of music, multi: true, values: [rock, pop, jazz, classical, hip hop/rap, country, reggae, techno, folk, metal, blues, soul]}
    mood: {about: Mood of the music, values: [upbeat/cheerful, calm/relaxing/chill, sad, energetic, focused]}
    speaker/device: {about: Where to play it, values: [kitchen, bedroom, living room, headphones, car]}
    artist: {type: text, about: Name of the artist, values: [Nina Simone, Radiohead, Bob Marley, Adele, Miles Davis, Daft Punk, Dolly Parton, The Cure, Bad Bunny, Fela Kuti]}
    song/track: {type: text, about: Title of the song}
    shuffle: {type: boolean, about: Whether to use shuffle}
  shared: [language]
  requestable: [album, release year, lyrics]
podcasts/radio:
  about: Find podcasts
  intents: {find podcast/search: Find a podcast, subscribe/follow: Subscribe to a podcast}
  slots:
    topic: {about: Topic of the podcast, multi: true, values: [true crime, politics, science, history, business, comedy, sport, technology/tech, health, parenting]}
    show format/format: {about: Format of the show, values: [interview, panel, narrative/storytelling, solo, phone-in]}
    episode length/length: {about: Length of an episode, values: [short/quick, medium, long]}
  shared: [language, frequency, minutes, rating]
  requestable: [host, latest episode, number of episodes]
events/tickets/box office:
  about: Find events and buy tickets
  intents: {find event/search: Find an event, buy tickets/book: Buy tickets}
  follow_ups: {resend tickets: Resend the tickets}
  slots:
    event type/category: {about: Kind of event, multi: true, values: [concert/gig, theatre/play, opera, ballet, stand-up, festival, exhibition, football match]}
    section/seating: {about: Section of the venue, values: [stalls/orchestra, circle, standing, box, vip]}
    concession/ticket type: {about: Type of ticket, values: [adult, child, student, senior]}
    event name/show: {type: text, about: Name of the event}
    number of tickets/tickets: {type: integer, about: Number of tickets}
  shared: [weekday, price level, city, date, price]
  requestable: [venue, start time, ticket price]
