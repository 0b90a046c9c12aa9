rentals/lettings/apartments:
  about: Find a home to rent
  intents: {find rental/search: Find a home to rent, book viewing/schedule visit: Book a viewing}
  slots:
    furnishing/furnished: {about: How it is furnished, values: [furnished, unfurnished, part furnished]}
    features/must haves: {about: Features of the home, multi: true, values: [balcony, garden/yard, dishwasher, lift/elevator, bathtub, storage, fireplace, air conditioning]}
    lease/term: {about: Length of the lease, values: [short term, six months, one year, long term]}
    bedrooms/beds: {type: integer, range: true, unit: bedrooms, about: Number of bedrooms}
    rent/monthly rent: {type: number, range: true, unit: currency, about: Rent a month, values: [500, 4000]}
    move in date/available from: {type: date, range: true, about: Date of moving in}
  shared: [property, neighbourhood, city, parking, time]
  requestable: [deposit, address, floor area, agent]
real estate/homes for sale:
  about: Find a home to buy
  intents: {find home/search: Find a home to buy, arrange viewing/visit: Arrange a viewing}
  slots:
    period/building age: {about: Age of the building, values: [new build, post-war, victorian, art deco, fixer upper]}
    nearby/close to: {about: What should be nearby, multi: true, values: [schools, park, shops, beach, hospital, motorway/highway]}
    heating: {about: Type of heating, values: [gas, heat pump, electric, wood stove]}
    bathrooms/baths: {type: integer, unit: bathrooms, about: Number of bathrooms}
    asking price/budget: {type: number, range: true, unit: currency, about: Price of the home, values: [90000, 950000]}
  shared: [property, area, city, date, time]
  requestable: [asking price, plot size, property tax]
self storage/storage units:
  about: Rent a storage unit
  intents: {rent unit/reserve: Rent a storage unit, get quote/quote: Get a quote}
  slots:
    unit size/unit: {about: Size of the unit, values: [locker, small, medium, large, container]}
    access/access hours: {about: When the unit can be reached, values: [office hours, extended, round the clock/24 hour]}
    goods/storing: {about: What will be stored, multi: true, values: [furniture, boxes, documents, tools, stock, motorbike]}
    months/duration: {type: integer, unit: months, about: Number of months}
    climate control: {type: boolean, about: Whether the unit has climate control}
  shared: [area, start date, price, insurance]
  requestable: [monthly rate, address, security]
jobs/job search/careers:
  about: Search for jobs
  intents: {search jobs/find job: Search for a job, apply/send application: Apply for a job}
  slots:
    field/sector/industry: {about: Field of work, multi: true, values: [software/it, healthcare, education/teaching, retail, construction, hospitality, finance, logistics, design, law/legal]}
    contract/employment type: {about: Type of contract, multi: true, values: [full time, part time, freelance/contract, internship, temporary/temp]}
    seniority: {about: Seniority of the role, values: [entry level/graduate, junior, mid level, senior, manager, director]}
    workplace/work mode: {about: Where the work is done, values: [remote/work from home, hybrid, on site/in office]}
    job title/role: {type: text, about: Job to search for, values: [nurse, data analyst, sous chef, forklift driver, project manager, receptionist, welder, ux designer, accountant, teaching assistant]}
    salary: {type: number, range: true, unit: currency, about: Salary a year, values: [20000, 150000]}
  shared: [city, start date, email]
  requestable: [salary, closing date, benefits, employer]
time off/leave requests:
  about: Request time off work
  intents: {request leave/book time off: Request time off}
  follow_ups: {withdraw request: Withdraw a request}
  slots:
    leave type/absence: {about: Type of leave, values: [holiday/vacation/annual leave, sick leave, parental leave, unpaid, study leave, jury duty]}
    portion/day part: {about: Part of the day, values: [full day, morning only, afternoon only]}
    office/site: {about: Office of the employee, values: [london, berlin, chicago, singapore, sydney]}
    manager/approver: {type: text, about: Name of the staff member who approves it}
  shared: [start date, end date, customer name, notes]
  requestable: [days remaining, approval status]
childcare/babysitting:
  about: Find childcare
  intents: {find carer/search: Find a babysitter, book sitter/book: Book a babysitter}
  slots:
    care type/care: {about: Type of care, values: [babysitter/sitter, nanny, nursery/daycare, after school club, au pair]}
    skills/requirements: {about: Skills of the carer, multi: true, values: [first aid, driving licence, cooking, homework help, special needs]}
    child name: {type: text, about: Name of the child}
    children/number of children: {type: integer, about: Number of children}
  shared: [frequency, weekday, language, date, evening time, hours, address]
  requestable: [hourly rate, references, experience]
