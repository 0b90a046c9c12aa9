# The roles of slots and intents, in order of precedence. Each language's `tasks` directory has their rules.
language: any
roles:
  # Text
  text: {types: text}
  email: {types: text, extends: text, persistent: true, keywords: 'e-?mail|邮箱|邮件地址'}
  phone: {types: text, extends: text, persistent: true, keywords: '\b(tele)?phone\b(?! (model|make|brand))|mobile number|contact number|电话|手机号'}
  postcode: {types: text, extends: text, persistent: true, keywords: 'post(al)? ?code|\bzip|邮编'}
  code: {types: text, extends: text, keywords: '\b(reference|ref|code|id|number|no|plate|registration|coupon|voucher)\b|编号|单号|号码|车牌|[券证惠]码'}
  note: {types: text, extends: text, keywords: '\b(notes?|message|comments?|instructions?|reason|requests?|remarks?|problem|issue|symptoms?|inscription)\b|备注|留言|原因|要求|问题'}
  vehicle: {types: text, extends: subject_kind, keywords: '\b(car|vehicle)\b.*\b(make|model|type)\b|\b(make|model)\b.*\b(car|vehicle)\b|车型'}
  subject_kind: {types: text, extends: text, keywords: '\b(make|model|device|appliance)\b|\b(kind|type|sort|variety) of\b|型号|设备'}
  provider: {types: text, extends: text, offered: true, keywords: '\b(stylist|doctor|dentist|therapist|barber|instructor|trainer|teacher|tutor|driver|staff|coach|mechanic)\b|医生|教练|老师|技师|发型师'}
  creator: {types: text, extends: text, offered: true, keywords: '\b(artist|author|director|directed|actor|singer|starring|band|composer)\b|歌手|作者|导演|演员'}
  recipient: {types: text, extends: text, keywords: '\b(recipient|receiver|payee|beneficiary)\b|收款人|收件人'}
  dependent: {types: text, extends: text, keywords: '\b(child|kid|pupil|student|baby)(''s)? name|name of (the|your) (child|pupil|student)|(孩子|学生).*名'}
  possession: {extends: dependent}  # the name of something that the user owns, such as a boat
  person: {types: text, extends: text, persistent: true, copies: person, keywords: '\b(customer|guest|patient|person|user|contact|passenger|client|caller|holder|member|your|first|last|full|booking|reservation)(''s)? name|surname|name (of the (customer|guest|patient|person|user|passenger|client)|(for|on|under) )|姓名|联系人|预订人'}
  origin: {types: text, extends: place, copies: 'venue, address', keywords: '\b(origin|departure|departs?|departing|leaving|from|starting point)\b|出发|起点'}
  destination: {types: text, extends: place, copies: 'venue, address, city', keywords: '\b(destination|drop ?-?off|going to|arrival)\b|^to\b|目的地|终点|到达'}
  address: {types: text, extends: place, persistent: true, copies: address, keywords: '\b(address|street|pick ?-?up)\b|地址'}
  city: {types: text, extends: place, persistent: true, copies: 'city, destination', keywords: '\b(city|town|location|area|region|country|neighbou?rhood|where)\b|城市|地区|地点'}
  dish: {types: text, extends: text, offered: true, keywords: '\b(dish|cuisine|food|flavou?r|meal|topping)s?\b|菜|口味'}
  title: {types: text, extends: text, offered: true, keywords: '\b(title|movie|film|song|album|track|show|event|play|playlist|course|book|game)\b|片名|歌名|书名|电影|歌曲|标题'}
  venue: {types: text, extends: place, offered: true, keywords: '\b(restaurant|hotel|venue|salon|shop|store|business|company|theat(er|re)|cinema|clinic|attraction|place|branch|property|station|airport|gym)\b|餐厅|酒店|店|场馆|景点|医院'}
  name: {types: text, extends: person, persistent: true, keywords: '\bname\b|名字|名称'}
  place: {extends: text}

  # Numbers
  count: {types: 'integer, number', maximum: 5}
  price: {types: 'integer, number', extends: count, minimum: 10, maximum: 400, keywords: '\b(price|cost|budget|pay|spend|fee|fare|amount|rent|salary|money|tip|usd|eur|gbp|cny|jpy|inr|cad|aud)\b|价|预算|金额|费'}
  age: {types: 'integer, number', extends: count, persistent: true, minimum: 2, maximum: 70, keywords: '\bage\b|how old|年龄'}
  rating: {types: 'integer, number', extends: count, minimum: 2, maximum: 5, keywords: '\b(rating|stars?|score)\b|评分|星级'}
  year: {types: integer, extends: count, minimum: 1985, maximum: 2026, keywords: '\byear\b|年份'}
  minutes: {types: 'integer, number', extends: duration, minimum: 10, maximum: 120, keywords: '\bminutes\b|分钟'}
  duration: {types: 'integer, number', extends: count, maximum: 14, keywords: '\b(duration|nights|days|hours|weeks|months|how long|length of stay)\b|时长|天数|几晚|几天|晚数'}
  people: {types: 'integer, number', extends: count, maximum: 10, copies: people, keywords: '\b(people|persons|party|guests|diners|passengers|travell?ers|riders|group size|covers|attendees)\b|人数|几位|几个人'}
  quantity: {types: 'integer, number', extends: count, maximum: 12, keywords: '\b(quantity|qty|items|units|copies|pieces)\b|^数量|件数|购买数量'}
  measure: {types: 'integer, number', extends: count, minimum: 2, maximum: 90, keywords: '\b(weight|height|width|length|size|distance|area|capacity|volume|temperature|mileage|kg|cm|km|gb|lbs?)\b|重量|体重|距离|面积|尺[码寸]|温度'}

  # Dates and times
  date: {types: date, offered: true, copies: 'date, start_date'}
  birth_date: {types: date, extends: date, persistent: true, keywords: '\b(birth|born|dob)\b|出生'}
  deadline: {types: date, extends: date, offered: true, persistent: true, keywords: '\b(by|deadline|due|latest)\b|last day (on|by) which|截止|最晚|最迟'}
  end_date: {types: date, extends: date, keywords: '\b(end|ends|check ?-?out|return|returning|until|drop ?-?off)\b|结束|退房|返程|归还'}
  start_date: {types: date, extends: date, counterpart: end_date, copies: 'date, start_date', keywords: '\b(start|starts|check ?-?in|depart\w*|from|pick ?-?up|outbound|begin\w*)\b|开始|入住|出发'}
  time: {types: time, offered: true, copies: time}
  arrival_time: {types: time, extends: time, keywords: '\b(arrive|arrival|arriveby|deadline|latest)\b|到达|最晚'}
  end_time: {types: time, extends: time, keywords: '\b(end|ends|finish\w*|return|until)\b|结束'}
  leave_time: {types: time, extends: time, counterpart: arrival_time, keywords: '\b(leave|leaveat|leaving|depart\w*)\b|出发'}
  start_time: {types: time, extends: time, counterpart: end_time, keywords: '\b(start|starts|begin\w*|from)\b|开始'}

  flag: {types: boolean}

  # Categorical slots. `kind` is the role of each one that has an entry under `kinds`.
  category: {types: categorical, offered: true}
  job: {types: categorical, extends: category, keywords: '\b(treatment|service|procedure|repair|job|work|class|lesson|package|therapy)\b|项目|服务|课程'}
  kind: {}

  # Intents
  act: {types: intent}
  cancel: {types: intent, extends: act, keywords: '^(cancel|delete|call off)|取消|退订'}
  change: {types: intent, extends: act, keywords: '^(change|modify|reschedule|move|update|amend|edit)|修改|更改|改期|改签'}
  table: {types: intent, extends: book, keywords: '^(book|reserve|make)\b.*\b(table|restaurant)\b'}
  ride: {types: intent, extends: order, keywords: '^(book|order|request|call|get|arrange|schedule)\b.*\b(taxi|cab|ride|shuttle|driver|minibus)\b'}
  purchase: {types: intent, extends: want, keywords: '^(buy|purchase|shop)\b'}
  book: {types: intent, extends: act, keywords: '^(book|reserve|schedule|make|arrange|set up|rent|hire)|预[约订定]|^订|^租'}
  order: {types: intent, extends: book, keywords: '^(order|buy|purchase|request|call|shop)|买|下单|^叫|^点'}
  find: {types: intent, extends: act, keywords: '^(find|search|look|browse|discover|recommend|explore|get)|找|搜|推荐'}
  check: {types: intent, extends: act, keywords: '^(check|track|view|see|show|ask)|查'}
  want: {extends: act}
