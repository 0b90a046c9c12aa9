dentist/dental clinic:
  about: Book dental appointments
  intents: {book appointment/schedule: Book an appointment}
  follow_ups: {cancel appointment: Cancel an appointment, reschedule: Move an appointment}
  slots:
    treatment/reason: {about: Reason for the visit, values: [check-up/checkup, cleaning/hygienist, filling, whitening, extraction, braces, root canal]}
    patient type/patient: {about: Kind of patient, values: [new patient, existing patient/returning, child]}
    dentist/dentist name: {type: text, about: Name of the dentist}
  shared: [urgency, weekday, daypart, date, time, customer name, phone]
  requestable: [fee, address, duration]
clinic/doctor/surgery:
  about: Book a medical appointment
  intents: {book appointment/see doctor: Book an appointment, find doctor/search: Find a doctor}
  follow_ups: {cancel appointment: Cancel an appointment}
  slots:
    specialty/department: {about: Medical specialty, values: [general practice/gp, dermatology/skin, cardiology/heart, physiotherapy/physio, paediatrics/pediatrics, ophthalmology, nutrition]}
    visit type/visit: {about: Type of visit, values: [first visit, follow-up, vaccination/jab, blood test, prescription]}
    doctor/doctor name: {type: text, about: Name of the doctor}
    date of birth/birth date: {type: date, about: Date of birth of the patient}
    symptoms: {type: text, about: Symptoms of the patient, values: [sore throat, back pain, a rash, headaches, dizziness, a bad cough, swollen ankle, earache, trouble sleeping, hay fever]}
  shared: [mode, language, urgency, date, time, customer name]
  requestable: [address, waiting time, fee]
spa/massage:
  about: Book spa treatments
  intents: {book treatment/book: Book a treatment, buy voucher/gift card: Buy a gift voucher}
  slots:
    treatment/massage type: {about: The treatment, values: [swedish, deep tissue, hot stone, aromatherapy, reflexology, sports massage, thai]}
    pressure: {about: Pressure of the massage, values: [light/gentle, medium, firm/strong]}
    focus/body area: {about: Part of the body to treat, multi: true, values: [back, neck, shoulders, legs, feet, full body]}
    therapist: {type: text, about: Name of the therapist}
  shared: [daypart, minutes, date, time, people, price]
  requestable: [price, what to bring, cancellation policy]
gym/fitness classes:
  about: Book fitness classes
  intents: {find class/timetable: Find a class, book class/join: Book a class}
  follow_ups: {cancel class: Cancel a class}
  slots:
    class/activity: {about: Kind of class, multi: true, values: [yoga, pilates, spinning/indoor cycling, boxing, zumba, circuits, hiit, aqua aerobics, barre]}
    membership/plan: {about: Type of membership, values: [day pass, monthly, annual/yearly, student, off peak]}
    intensity: {about: How hard the class is, values: [gentle/easy, moderate, intense/tough]}
    instructor/trainer: {type: text, about: Name of the instructor}
  shared: [level, weekday, daypart, date, time window, minutes]
  requestable: [price, spaces left, studio]
sports courts/leisure centre:
  about: Reserve courts and pitches
  intents: {reserve court/book: Reserve a court}
  follow_ups: {cancel booking: Cancel a booking}
  slots:
    sport: {about: Sport to play, values: [tennis, badminton, squash, padel, basketball, football/soccer, table tennis/ping pong, volleyball]}
    surface: {about: Surface of the court, values: [grass, clay, hard court, artificial turf/astro, wood]}
    location/cover: {about: Whether it is under a roof, values: [indoor/inside, outdoor/outside]}
    equipment hire: {type: boolean, about: Whether to include equipment hire}
  shared: [weekday, date, evening time, hours, people, customer name]
  requestable: [price, changing rooms, court number]
tutoring/tutors/lessons:
  about: Find a private tutor
  intents: {find tutor/search: Find a tutor, book lesson/schedule: Book a lesson}
  slots:
    subject: {about: Subject to study, multi: true, values: [maths/math/mathematics, physics, chemistry, biology, english, history, economics, computer science, statistics]}
    stage/school level: {about: Stage of education, values: [primary/elementary, secondary/high school, university/college, adult]}
    student name: {type: text, about: Name of the student}
    hourly rate/rate: {type: number, range: true, unit: currency, about: Price for one hour, values: [15, 90]}
  shared: [mode, frequency, weekday, start date, time, age]
  requestable: [qualifications, rate, reviews]
courses/evening classes:
  about: Enrol in adult courses
  intents: {find course/browse: Find a course, enrol/sign up: Enrol in a course}
  slots:
    topic/course: {about: Topic of the course, multi: true, values: [pottery/ceramics, photography, creative writing, web design, first aid, woodwork, drawing, bookkeeping, public speaking, sewing]}
    length/course length: {about: Length of the course, values: [one day, weekend, six weeks, full term]}
    certificate: {type: boolean, about: Whether the course has a certificate}
  shared: [level, mode, language, weekday, start date, price, email]
  requestable: [fee, syllabus, teacher, class size]
meeting rooms/coworking:
  about: Reserve desks and meeting rooms
  intents: {book room/reserve: Book a meeting room}
  follow_ups: {cancel booking: Cancel a booking}
  slots:
    space/space type: {about: Kind of space, values: [hot desk, private office, meeting room, boardroom, phone booth, auditorium]}
    equipment: {about: Equipment in the room, multi: true, values: [projector, whiteboard, video conferencing, monitor/screen, flip chart, microphone]}
    layout: {about: Layout of the seats, values: [theatre, classroom, u-shape, cabaret]}
    start time/from: {type: time, about: Time at which the meeting starts}
    end time/until: {type: time, about: Time at which the meeting ends}
    attendees: {type: integer, about: Number of attendees, values: [2, 40]}
  shared: [area, date, email]
  requestable: [hourly rate, floor, wifi password]
