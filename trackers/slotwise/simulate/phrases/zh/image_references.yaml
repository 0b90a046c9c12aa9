# Referring expressions for images. {noun} is the product noun, or "款".
language: zh
rules:
  one: 个|个|个|张|款|件|张图|个{noun}
  number_1: 1|一
  number_2: 2|二
  number_3: 3|三
  number_4: 4|四
  number_5: 5|五
  ordinal_1: 第一|第1
  ordinal_2: 第二|第2
  ordinal_3: 第三|第3
  ordinal_4: 第四|第4
  ordinal_5: 第五|第5
  photo_1: 第一<one>|第一<one>|第1<one>|头一个|1号|图一|最左边那<one>|最前面那<one>
  photo_2: 第二<one>|第二<one>|第二<one>|第2<one>|2号|图二|左数第二<one>
  photo_3: 第三<one>|第三<one>|第三<one>|第3<one>|3号|图三|左数第三<one>
  photo_4: 第四<one>|第四<one>|第四<one>|第4<one>|4号|图四
  photo_5: 第五<one>|第五<one>|第五<one>|第5<one>|5号|图五
  photo_last: 最后一<one>|最后一<one>|最后那<one>|最右边那<one>|末尾那<one>
  photo_middle: 中间那<one>|中间那个|正中间那<one>
  photo_next_to_last: 倒数第二<one>|倒数第二<one>|右数第二<one>
  photo_left: (左边|左面|左侧)那<one>
  photo_right: (右边|右面|右侧)那<one>
  photo_only: 这个|那个|这款|你发的这个|图里这个

  photo_both: (这|那)两<one>|这俩
  photo_all: (这|那)三<one>|这几<one>
  photo_first_two: (前|前面|头|左边)两<one>
  photo_last_two: (后|后面|最后|右边)两<one>
  photo_pair: "{a}(和|跟|还有){b}"
  photo_numbers: "{a}号(和|跟){b}号|图{a}(和|跟)图{b}"
  photo_ordinals: "{a}[个](和|跟|、){b}个"

  photo_by_look: "{v}[的]那(个|件|款)|那(个|件|款){v}的"
  photo_by_noun: 那(个|件|款){noun}|图里的{noun}
  photo_by_both: 那(个|件|款){v}[的]{noun}|{v}的那(个|件){noun}

  batch: 批|组|排|轮|页
  photo_just_shown: "{v}|(刚才|刚刚|上面|刚刚那组)[的]{v}"
  photo_before: (上一<batch>|前一<batch>|上一次|刚才那<batch>)(的|里的|里){v}
  photo_earlier: (之前|先前|前面|你之前发的|之前看过的){v}
  photo_first_row: (第一<batch>|最开始那<batch>|最早那<batch>)(的|里的|里){v}|一开始(发的|推荐的){v}
  photo_second_row: 第二<batch>(的|里的|里){v}
  photo_two_back: 上上(批|组|轮)(的|里的){v}
  photo_row_of: 之前有{count}张图那<batch>(的|里的){v}

  i_sent: (发|传|给你看|上传)的
  photo_sent: 这个|这个|这张|这款|这件|这张图|图里这个|照片里的|图片上这个|我发的这个|我拍的这个|图中这款|这个{noun}
  photo_sent_before: 我(刚才|之前|前面)<i_sent>那<one>
  photo_sent_first: 我(最早|最开始|第一次)<i_sent>那<one>|我<i_sent>第一张[图]
  photo_sent_second: 我<i_sent>第二张[图]
  photo_sent_last: 我(刚刚|最后|最近)<i_sent>那<one>|我<i_sent>最后一张[图]
