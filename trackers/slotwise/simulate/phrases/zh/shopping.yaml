# Product requests without an image. In shop_for and shop_next, {v} is a whole noun phrase.
language: zh
rules:
  keyword: "{v}"
  shop_for: |
    5* (<i_want>|我想买|想买|要买|帮我挑){v}
    3* (有没有{v}|有{v}吗|你们卖{v}吗)？
    3* {v}
    2* (换季了|快过节了|旧的穿坏了|下周要出门)，(想买|得买|看看){v}
  shop_next: |
    3* (换成|改看|还是看看){v}[吧]
    2* (不对|算了|想了想)，(改成|还是要|换){v}
  this_time: ，(这次要|这回换成|<slot>改成|<slot>换成){v}
  as_before: ，<slot>(不变|还是原来的|照旧|和之前一样)
  shop_chat: (能退换吗？|有优惠券吗？|挑花眼了|我再想想|等下，我接个电话|图片加载有点慢|我先比较一下)
