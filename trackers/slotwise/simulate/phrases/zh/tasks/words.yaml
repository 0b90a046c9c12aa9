# How to read descriptions, how to say numbers, dates and times, and text values.
language: zh
patterns:
  slot: |
    ^(?!是否)([\u4e00-\u9fff]{2,8})(?:$|[，。（])
    的([\u4e00-\u9fff]{2,4})$
  owner: '^([\u4e00-\u9fff]{1,2})的(?:名字|年龄|型号|体重)'
  counted: '(?:几|多少)([个只件位张间晚天份台辆本杯][\u4e00-\u9fff]?)'
  feature: |
    ^是否(?:需要|有|要|提供|允许|包含)?([\u4e00-\u9fff]{1,6})
    ^(?!是否)([\u4e00-\u9fff]{1,6})$
  verb: '^(预约|预订|预定|取消|修改|更改|购买|查询|查找|搜索|安排|申请|办理|支付|播放|[订叫买找查租点])'
  object_noun: '^(?:预约|预订|预定|取消|修改|更改|购买|查询|查找|搜索|安排|申请|办理|支付|播放|[订叫买找查租点])(?:一[个次张辆家间份])?([\u4e00-\u9fff]{1,8})'
thesaurus:
  出租车: 车, 的士
  餐厅: 饭店, 馆子
  酒店: 宾馆
  时间: 时段
words:
  numbers: 零, 一, 两, 三, 四, 五, 六, 七, 八, 九, 十, 十一, 十二, 十三, 十四, 十五, 十六, 十七, 十八, 十九
  ones: 一, 二, 三, 四, 五, 六, 七, 八, 九
  tens: 二十, 三十, 四十, 五十, 六十, 七十, 八十, 九十
  # A slash separates the forms of one entry.
  weekdays: 周一/周一/星期一/礼拜一, 周二/周二/星期二/礼拜二, 周三/周三/星期三/礼拜三, 周四/周四/星期四/礼拜四, 周五/周五/星期五/礼拜五, 周六/周六/星期六/礼拜六, 周日/星期天/星期日/礼拜天
  months: 一月, 二月, 三月, 四月, 五月, 六月, 七月, 八月, 九月, 十月, 十一月, 十二月
  ordinals: 1号, 2号, 3号, 4号, 5号, 6号, 7号, 8号, 9号, 10号, 11号, 12号, 13号, 14号, 15号, 16号, 17号, 18号, 19号, 20号, 21号, 22号, 23号, 24号, 25号, 26号, 27号, 28号, 29号, 30号, 31号
  days: 一, 二, 三, 四, 五, 六, 七, 八, 九, 十, 十一, 十二, 十三, 十四, 十五, 十六, 十七, 十八, 十九, 二十, 二十一, 二十二, 二十三, 二十四, 二十五, 二十六, 二十七, 二十八, 二十九, 三十, 三十一
  currencies: cny
  symbols_cny: ¥
  symbols_usd: $
  units_cny: 元, 块, 块, 块钱
  units_usd: 美元, 美金
  units_eur: 欧元
  units_gbp: 英镑
  units_jpy: 日元
rules:
  number_tens: "{a}{b}"
  number_hundred: "{a}百"
  number_hundreds: "{a}百{b}"
  amount_with_symbol: "{unit}{v}"
  amount_with_unit: "{v}{unit}"
  date_today: 今天
  date_tomorrow: 明天
  date_after_tomorrow: 后天
  date_weekday: "[这|这个]{weekday}|{weekday}"
  date_coming_weekday: "{weekday}"
  date_next_week: 下{weekday}
  date_of_month: "{ordinal}|{ordinal}|{day}号"
  date_full: "{m}月{d}(号|日)|{m}月{d}(号|日)|{month}{day}(号|日)"
  date_with_year: "{year}年{m}月{d}(号|日)"
  date_in_days: "{n}天(后|以后|之后)"
  date_in_weeks: "{n}(周|个星期)后"
  date_in_one_week: 一(周|个星期)后
  time_noon: 中午(12|十二)点
  time_24: "{hh}:{mm}"
  time_digits: "{h}:{mm}|{h}点{mm}[分]"
  time_digits_whole: "{h}点"
  time_whole: "{hour}点[钟|整]|{hour}点"
  time_half: ({hour}|{h})点半
  time_quarter_past: "{hour}点(一刻|十五)"
  time_quarter_to: "{hour}点(三刻|四十五)"
  time_minutes: "{hour}点{minute}[分]"
  time_am: (上午|早上){v}
  time_pm: 下午{v}
  time_morning: (上午|早上){v}
  time_afternoon: 下午{v}
  time_evening: 晚上{v}

  character: 安|白|宝|北|晨|川|春|达|东|芳|飞|枫|福|光|海|禾|和|红|华|嘉|江|杰|金|锦|静|康|兰|乐|丽|林|龙|梅|美|明|南|宁|平|青|清|泉|瑞|森|山|松|泰|天|文|西|溪|祥|欣|新|星|雪|雅|阳|永|宇|雨|玉|月|云|泽|竹
  invented_word: <character><character>
  surname: 王|李|张|刘|陈|杨|黄|赵|吴|周|徐|孙|马|朱|胡|郭|何|高|林|罗|郑|梁|谢|宋|唐|许|韩|冯|邓|曹|欧阳
  common_noun: 豆豆|球球|旺财|可乐|布丁|奶茶|汤圆|馒头|花卷|年糕|芒果|橘子|雪球|毛毛|点点|乐乐|多多|元宝|咖啡|饼干|土豆|麦子|闪电|月亮|石头|团子|妞妞|皮皮
  full_name: <surname><character>|<surname>{word}|<surname>{word}|<surname>(先生|女士)
  digit: 0|1|2|3|4|5|6|7|8|9
  nonzero: 1|2|3|4|5|6|7|8|9
  city_name: 北京|上海|广州|深圳|杭州|成都|重庆|武汉|西安|南京|苏州|天津|长沙|青岛|厦门|昆明|大连|哈尔滨|香港|台北|{word}(市|县|区|镇)|{word}(市|县|区|镇)
  street_address: "[{word}区]<character><character>(路|街|大道|巷)<nonzero>[<digit>][<digit>]号|{word}(小区|花园|公寓|大厦)<nonzero>(栋|号楼)[<nonzero>0<nonzero>]"
  venue_name: "{word}(饭店|酒楼|酒店|小馆|中心|广场|会所|书店)|<common_noun>(小馆|之家|屋)|老<surname>家"
  example: "{word}|{word}<character>|<common_noun>"
roles:
  email:
    rules:
      example: (li|wang|zhang|chen|xiaoyu|mei|lin)[<digit><digit><digit>]@example.(com|org|net)
  phone:
    rules:
      example: 1(3|5|8)<digit><digit><digit><digit><digit><digit><digit><digit><digit>
  postcode:
    rules:
      example: <nonzero><digit><digit>0<digit><digit>
  code:
    rules:
      example: "[A|KD|SF|X]<nonzero><digit><digit><digit><digit>[<digit><digit>]"
  note:
    rules:
      example: 放(门口|前台|快递柜)|(不要|少放|多加)(辣|香菜|葱|糖)|到了(打电话|敲门)|(生日|新年)快乐|(屏幕|水管|门锁)坏了
  vehicle:
    rules:
      example: (大众|丰田|本田|比亚迪|宝马|奥迪|吉利)[{word}|X<nonzero>]|卡罗拉|思域|特斯拉
  subject_kind:
    rules:
      example: (华为|小米|海尔|联想|{word})[P<nonzero>0|X<nonzero>]
  person: &person
    rules:
      example: <full_name>
  provider: *person
  creator: *person
  recipient: *person
  dependent: *person
  place:
    rules:
      example: <city_name>[站|机场]|<street_address>|<venue_name>
  address:
    rules:
      example: <street_address>
  city:
    rules:
      example: <city_name>
  venue:
    rules:
      example: <venue_name>
  dish:
    rules:
      example: (红烧|清蒸|麻辣|{word})(鱼|牛肉|豆腐|面)|川菜|粤菜|火锅|烧烤|日料
  title:
    rules:
      example: "{word}(传|之歌|往事|的秘密)|<common_noun>(历险记|的夏天)|{word}与<character><character>"
  possession:
    rules:
      example: <common_noun>|<common_noun>|(小|阿|大)<character>|{word}
