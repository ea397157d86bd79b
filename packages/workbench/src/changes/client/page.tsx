import './changes.css'
import { Await, Button, Empty, type FeedState, type Place, t, useCall, useFeed, useRoute, useStore } from 'cinch/client'
import { FileDiff, History, Redo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Listing } from '..'
import { rewind } from './actions'
import { TurnView } from './turn'

const ABOUT_TURNS = /^(turn|checkpoint)\/|^session\/rewound$/

function latestOf(isWanted: (event: FeedState['events'][number]) => boolean): (state: FeedState) => number | undefined {
  return ({ events }) => events.findLast(isWanted)?.seq
}

export default function ChangesPage({ session = '' }: Place): ReactNode {
  const feed = useFeed(session)
  const outline = useStore(
    feed,
    latestOf(({ type, data }) => ABOUT_TURNS.test(type) || (type === 'tool/start' && !data.readOnly)),
  )
  const result = useStore(
    feed,
    latestOf(({ type }) => type === 'tool/result'),
  )
  const listing = useCall<Listing>('changes/turns', { session }, outline)
  const wanted = Number(useRoute().turn)
  return (
    <Await from={listing}>
      {({ turns, rewound, mayChange }) => {
        const [latest] = turns
        return (
          <div className="changes">
            {rewound > 0 && (
              <div className="changes-rewound">
                <History size={16} />
                <p className="grow">
                  {t(
                    rewound === 1 ? 'One turn was rewound.' : `${rewound} turns were rewound.`,
                    `已回退 ${rewound} 轮。`,
                  )}
                </p>
                {mayChange && (
                  <Button size="small" icon={Redo2} onClick={() => rewind({ session, latest: latest?.seq })}>
                    {t('Undo rewind', '撤销回退')}
                  </Button>
                )}
              </div>
            )}
            {latest ? (
              turns.map((turn) => (
                <TurnView
                  key={turn.seq}
                  {...{ session, turn, latest, mayChange }}
                  isBusy={latest.isOpen}
                  isWanted={turn.seq === wanted}
                  version={turn.isOpen ? result : 'ended'}
                />
              ))
            ) : (
              <Empty icon={FileDiff} title={t('No changes yet', '还没有改动')}>
                {t(
                  'What each turn does to your files shows here, to review, revert or rewind.',
                  '每一轮对文件的改动都会显示在这里，供你审阅、还原或回退。',
                )}
              </Empty>
            )}
          </div>
        )
      }}
    </Await>
  )
}
